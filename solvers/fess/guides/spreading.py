"""Spreading: loosen the position, by freeing boxes and taking them away from where they were."""

from solvers.deadlocks.freeze import movable_squares
from solvers.engine.bits import NONE, add, next_square, remove
from solvers.engine.course import UNREACHABLE, Course
from solvers.fess.expansion import Expansion
from solvers.fess.features import DISTANCE, MOST_DISTANCE, STRAYS, weigh
from solvers.jit import Bits, Shorts, Struct, count_bits, entry, kernel


class Spreading(Struct):
    opposite: Course
    """The other direction of play, whose targets are where the boxes begin."""
    remoteness: Shorts
    open_floor: Bits

    def __init__(self, opposite: Course) -> None:
        self.opposite = opposite
        self.remoteness = Shorts(opposite.board.squares)
        self.open_floor = Bits(opposite.board.words)
        _measure_remoteness(self)


@entry
def _measure_remoteness(guide: Spreading) -> None:
    slots = guide.opposite.slots
    for square in range(len(guide.remoteness)):
        guide.remoteness[square] = UNREACHABLE
    for slot in range(slots.count):
        square = slots.square[slot]
        guide.remoteness[square] = min(guide.remoteness[square], guide.opposite.nearest[slot])


@kernel
def score_spreading(guide: Spreading, expansion: Expansion, first: int) -> None:
    course, scale, boxes, open_floor = (
        expansion.course,
        expansion.scale,
        expansion.boxes,
        guide.open_floor,
    )
    remoteness = 0
    box = next_square(boxes, NONE)
    while box != NONE:
        remoteness += guide.remoteness[box]
        box = next_square(boxes, box)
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
