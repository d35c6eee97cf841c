"""Approaching: bring the boxes to those of one chosen position."""

from solvers.engine.bits import count_common, has
from solvers.engine.course import UNREACHABLE, Course, slot_after
from solvers.engine.matching import INFINITE, Matcher, cost_after, follow_boxes
from solvers.fess.expansion import Expansion
from solvers.fess.features import DISTANCE, PROGRESS, WORST_SCORE, weigh
from solvers.jit import Ints, Rows, Struct, kernel


class Approaching(Struct):
    aim: Course
    """Its targets are the chosen position's boxes."""
    matcher: Matcher
    matchings: Rows[Ints]
    is_matched: bool

    def __init__(self, aim: Course) -> None:
        self.aim = aim
        self.matcher = Matcher(aim)
        self.matchings = self.matcher.matchings(1)


@kernel
def begin_approaching(guide: Approaching, expansion: Expansion, player: int) -> None:
    cost = follow_boxes(guide.matcher, guide.matchings[0], expansion.boxes, player)
    guide.is_matched = cost != INFINITE


@kernel
def score_approaching(guide: Approaching, expansion: Expansion, first: int) -> None:
    aim, scale = guide.aim, expansion.scale
    misplaced = aim.board.box_count - count_common(expansion.boxes, aim.targets)
    for index in range(first, expansion.count):
        child = expansion.children[index]
        slot = slot_after(aim, child.target, child.direction)
        cost = INFINITE
        if guide.is_matched and aim.nearest[slot] != UNREACHABLE:
            cost = cost_after(guide.matcher, guide.matchings[0], child.origin, slot, child.pushes)
        if cost == INFINITE:
            # The chosen position is out of reach from here, though the level may not be lost.
            child.score = WORST_SCORE
        else:
            progress = misplaced - has(aim.targets, child.target)
            child.score += weigh(scale, PROGRESS, progress) + weigh(scale, DISTANCE, cost)
