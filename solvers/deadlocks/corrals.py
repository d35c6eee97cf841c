"""PI-corrals: fenced-off areas that must be dealt with, and may as well be dealt with now.

A corral is some regions that the player cannot reach, and a fence of boxes that includes all those
beside them. Suppose that work remains in it, and that every push of a fence box that would be
possible with all other boxes gone both leads into the corral and can be made now. Then any solution
can be reordered to start with one of those pushes, and having none is a deadlock.
"""

from solvers.deadlocks.freeze import Freezer, freezes_off_target
from solvers.deadlocks.pairs import PairTable, has_dead_pair
from solvers.engine.bits import (
    NONE,
    add,
    clear,
    copy,
    count_common,
    has,
    is_subset,
    move_box,
    next_square,
    unite,
)
from solvers.engine.board import beside, is_free
from solvers.engine.course import UNREACHABLE, Course, slot_after
from solvers.engine.reach import extend_region, first_free_outside
from solvers.jit import Bits, Struct, inlined, kernel

NO_CORRAL = 2**30
_GREW = -1
_MOST_REGROWTH = 8
"""A corral that has grown more often is not grown again from each of its other regions."""
_MOST_WORK = 2_000_000
"""Boxes squared times words. Past this, one position's corrals could overrun a time limit."""


class Corrals(Struct):
    course: Course
    freezer: Freezer
    pairs: PairTable
    best_fence: Bits
    """The fence of the corral that `find_pi_corral` chose."""
    area: Bits
    fence: Bits
    seen: Bits

    def __init__(self, freezer: Freezer, pairs: PairTable) -> None:
        self.course = freezer.course
        self.freezer = freezer
        self.pairs = pairs
        words = freezer.course.board.words
        self.best_fence = Bits(words)
        self.area = Bits(words)
        self.fence = Bits(words)
        self.seen = Bits(words)


@kernel
def _annex(corrals: Corrals, boxes: Bits, square: int) -> None:
    """Add the box on `square` to the fence, or its region to the corral."""
    board = corrals.course.board
    if has(boxes, square):
        add(corrals.fence, square)
        return
    extend_region(board, boxes, square, corrals.area)
    for word in range(board.words):
        corrals.fence[word] |= beside(board, corrals.area, word) & boxes[word]


@inlined
def _is_conceivable(corrals: Corrals, box: int, direction: int) -> bool:
    course, fence = corrals.course, corrals.fence
    step = course.board.steps[direction]
    if not is_free(course.board, fence, box - step) or has(corrals.area, box - step):
        return False
    if not is_free(course.board, fence, box + step):
        return False
    if course.nearest[slot_after(course, box + step, direction)] == UNREACHABLE:
        return False
    move_box(fence, box, box + step)
    is_dead = has_dead_pair(corrals.pairs, fence, box + step, direction ^ 2) or freezes_off_target(
        corrals.freezer, fence, box + step
    )
    move_box(fence, box + step, box)
    return not is_dead


@kernel
def _count_pushes(corrals: Corrals, boxes: Bits, reach: Bits) -> int:
    """The pushes into the corral; or _GREW, having annexed an obstacle; or NO_CORRAL."""
    pushes = 0
    obstacle = NONE
    box = next_square(corrals.fence, NONE)
    while box != NONE:
        for direction in range(4):
            if _is_conceivable(corrals, box, direction):
                step = corrals.course.board.steps[direction]
                if not has(reach, box - step):
                    obstacle = box - step
                elif has(corrals.area, box + step):
                    pushes += 1
                elif has(reach, box + step):
                    return NO_CORRAL
                else:
                    obstacle = box + step
        box = next_square(corrals.fence, box)
    if obstacle == NONE:
        return pushes
    _annex(corrals, boxes, obstacle)
    return _GREW


@kernel
def find_pi_corral(corrals: Corrals, boxes: Bits, reach: Bits) -> int:
    """Set `best_fence` by the PI-corral with fewest pushes. Returns that count, or NO_CORRAL."""
    board = corrals.course.board
    fewest = NO_CORRAL
    copy(corrals.seen, reach)
    seed = first_free_outside(board, boxes, corrals.seen)
    is_affordable = board.box_count * board.box_count * board.words <= _MOST_WORK
    while is_affordable and seed != NONE and fewest > 0:
        clear(corrals.area)
        clear(corrals.fence)
        _annex(corrals, boxes, seed)
        unite(corrals.seen, corrals.area)
        pushes, growths = _GREW, 0
        while pushes == _GREW:
            pushes = _count_pushes(corrals, boxes, reach)
            growths += 1
        if growths > _MOST_REGROWTH:
            unite(corrals.seen, corrals.area)
        if pushes < fewest and has_work(board.goals, corrals.area, corrals.fence):
            fewest = pushes
            copy(corrals.best_fence, corrals.fence)
        seed = first_free_outside(board, boxes, corrals.seen)
    return fewest


@inlined
def has_work(goals: Bits, area: Bits, fence: Bits) -> bool:
    """Whether some box of the fence has to move."""
    return not is_subset(fence, goals) or count_common(area, goals) > 0
