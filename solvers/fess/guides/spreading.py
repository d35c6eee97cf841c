"""Spreading: loosen the position, by freeing boxes and taking them away from where they were."""

from solvers.deadlocks.freeze import movable_squares
from solvers.engine.bits import add, remove
from solvers.engine.course import Course
from solvers.fess.expansion import Expansion
from solvers.fess.features import DISTANCE, MOST_DISTANCE, STRAYS, weigh
from solvers.fess.guides.remoteness import remoteness_of_squares, total_remoteness
from solvers.jit import Bits, Ints, Struct, count_bits, kernel


class Spreading(Struct):
    remoteness: Ints
    open_floor: Bits

    def __init__(self, opposite: Course) -> None:
        """`opposite` is the other direction of play, whose targets are where the boxes begin."""
        self.remoteness = remoteness_of_squares(opposite)
        self.open_floor = Bits(opposite.board.words)


@kernel
def score_spreading(guide: Spreading, expansion: Expansion, first: int) -> None:
    course, scale, boxes, open_floor = (
        expansion.course,
        expansion.scale,
        expansion.boxes,
        guide.open_floor,
    )
    remoteness = total_remoteness(guide.remoteness, boxes)
    for word in range(len(boxes)):
        open_floor[word] = course.board.floor[word] & ~boxes[word]
    for index in range(first, expansion.count):
        child = expansion.children[index]
        remove(open_floor, child.target)
        hemmed_in = 0
        for word in range(len(boxes)):
            occupied = course.board.floor[word] & ~open_floor[word]
            hemmed_in += count_bits(occupied & ~movable_squares(course, open_floor, word))
        add(open_floor, child.target)
        nearness = MOST_DISTANCE - remoteness - guide.remoteness[child.target]
        child.score += weigh(scale, STRAYS, hemmed_in) + weigh(scale, DISTANCE, nearness)
