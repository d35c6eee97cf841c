"""The quick deadlock tests behind one door, each counting what it prunes."""

from solvers.deadlocks.corrals import NO_CORRAL, Corrals, find_pi_corral
from solvers.deadlocks.freeze import Freezer, freezes_off_target
from solvers.deadlocks.pairs import PairTable, has_dead_pair
from solvers.engine.bits import copy
from solvers.engine.counters import CORRAL, DEAD_SQUARE, FREEZE, PAIR, Counters
from solvers.engine.course import UNREACHABLE, Course, slot_after
from solvers.jit import Bits, Struct, inlined, kernel


class Pruner(Struct):
    course: Course
    counters: Counters
    freezer: Freezer
    pairs: PairTable
    """Left out of the tests until it is ready."""
    corrals: Corrals
    uses_corrals: bool

    def __init__(self, pairs: PairTable, counters: Counters, *, corrals: bool) -> None:
        self.course = course = pairs.course
        self.counters = counters
        self.freezer = Freezer(course)
        self.pairs = pairs
        self.corrals = Corrals(self.freezer, pairs)
        self.uses_corrals = corrals and not course.pulls


@inlined
def lands_dead(pruner: Pruner, square: int, direction: int) -> bool:
    """Whether even a lone box is lost once it arrives on `square`."""
    if pruner.course.nearest[slot_after(pruner.course, square, direction)] != UNREACHABLE:
        return False
    pruner.counters.prunes[DEAD_SQUARE] += 1
    return True


@kernel
def is_deadlocked(pruner: Pruner, boxes: Bits, moved: int, direction: int) -> bool:
    """Whether the box that has just `moved` there, and is in `boxes`, dooms the position."""
    if freezes_off_target(pruner.freezer, boxes, moved):
        pruner.counters.prunes[FREEZE] += 1
        return True
    if has_dead_pair(pruner.pairs, boxes, moved, direction ^ pruner.course.side_flip):
        pruner.counters.prunes[PAIR] += 1
        return True
    return False


@kernel
def choose_boxes(pruner: Pruner, boxes: Bits, reach: Bits, chosen: Bits) -> None:
    """Set `chosen` to the boxes worth moving: the fence of a PI-corral, or else all."""
    if pruner.uses_corrals and find_pi_corral(pruner.corrals, boxes, reach) != NO_CORRAL:
        pruner.counters.prunes[CORRAL] += 1
        copy(chosen, pruner.corrals.best_fence)
    else:
        copy(chosen, boxes)
