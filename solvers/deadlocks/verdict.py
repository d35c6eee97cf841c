"""Runs every deadlock test on one position, and finds the boxes at fault."""

from levels import Level, Position
from solvers.budget import Budget
from solvers.deadlocks.corrals import find_pi_corral
from solvers.deadlocks.freeze import find_frozen
from solvers.deadlocks.pairs import has_dead_pair
from solvers.deadlocks.pruner import Pruner
from solvers.engine.bits import NONE, add, clear, copy, has, is_subset, next_square, subtract
from solvers.engine.counters import CORRAL, DEAD_SQUARE, FREEZE, MATCHING, PAIR, Counters
from solvers.engine.course import UNREACHABLE
from solvers.engine.matching import INFINITE, Matcher, match_boxes
from solvers.engine.puzzle import Puzzle, finish
from solvers.engine.reach import flood
from solvers.engine.slots import slot_facing
from solvers.jit import Bits, Ints, Rows, Struct, entry, kernel
from solvers.reports import PRUNE_KINDS


class _Inquest(Struct):
    pruner: Pruner
    matcher: Matcher
    matchings: Rows[Ints]
    reach: Bits
    at_fault: Bits


def find_dead_squares(level: Level) -> frozenset[int]:
    puzzle = Puzzle(level, level.start, Budget(None))
    return level.floor - puzzle.board.level_squares(finish(puzzle.course()).live)


def find_deadlock(level: Level, position: Position) -> tuple[str, frozenset[int]] | None:
    """The kind of deadlock and the boxes at fault."""
    puzzle = Puzzle(level, position, Budget(None))
    course = finish(puzzle.course())
    inquest = _Inquest()
    inquest.pruner = Pruner(finish(puzzle.pairs(course)), Counters(), corrals=True)
    inquest.matcher = Matcher(course)
    inquest.matchings = inquest.matcher.matchings(1)
    inquest.reach = Bits(puzzle.board.words)
    inquest.at_fault = Bits(puzzle.board.words)
    kind = _hold_inquest(inquest)
    return (
        None if kind == NONE else (PRUNE_KINDS[kind], puzzle.board.level_squares(inquest.at_fault))
    )


@kernel
def _blame_dead_squares(inquest: _Inquest) -> bool:
    course = inquest.pruner.course
    board = course.board
    box = next_square(board.boxes, NONE)
    while box != NONE:
        if course.nearest[slot_facing(course.slots, box, board.player)] == UNREACHABLE:
            add(inquest.at_fault, box)
        box = next_square(board.boxes, box)
    return next_square(inquest.at_fault, NONE) != NONE


@kernel
def _blame_pair(inquest: _Inquest) -> bool:
    pairs, board = inquest.pruner.pairs, inquest.pruner.course.board
    box = next_square(board.boxes, NONE)
    while box != NONE:
        for side in range(4):
            is_faced = has(inquest.reach, box + board.steps[side])
            if is_faced and has_dead_pair(pairs, board.boxes, box, side):
                copy(inquest.at_fault, board.boxes)
                subtract(inquest.at_fault, pairs.partners[4 * box + side])
                return True
        box = next_square(board.boxes, box)
    return False


@kernel
def _blame_crowd(inquest: _Inquest) -> None:
    """After a failed matching: the box that found no goal, and those that hold all it can reach."""
    matcher, matching = inquest.matcher, inquest.matchings[0]
    course = matcher.course
    unmatched = inquest.reach
    copy(unmatched, course.board.boxes)
    for target in range(matcher.size):
        if matching[target] != NONE:
            box = course.slots.square[matching[target]]
            unmatched[box >> 6] ^= 1 << (box & 63)
            if matcher.is_settled[target]:
                add(inquest.at_fault, box)
    add(inquest.at_fault, next_square(unmatched, NONE))


@entry
def _hold_inquest(inquest: _Inquest) -> int:
    pruner = inquest.pruner
    board = pruner.course.board
    flood(board, board.boxes, board.player, inquest.reach)
    if _blame_dead_squares(inquest):
        return DEAD_SQUARE
    find_frozen(pruner.freezer, board.boxes)
    if not is_subset(pruner.freezer.frozen, board.goals):
        copy(inquest.at_fault, pruner.freezer.frozen)
        subtract(inquest.at_fault, board.goals)
        return FREEZE
    if _blame_pair(inquest):
        return PAIR
    if find_pi_corral(pruner.corrals, board.boxes, inquest.reach) == 0:
        copy(inquest.at_fault, pruner.corrals.best_fence)
        return CORRAL
    clear(inquest.at_fault)
    if match_boxes(inquest.matcher, inquest.matchings[0], board.boxes, board.player) == INFINITE:
        _blame_crowd(inquest)
        return MATCHING
    return NONE
