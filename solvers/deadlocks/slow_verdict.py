"""Runs the slower deadlock proofs on one position, and finds the boxes at fault."""

from levels import Level, Position
from solvers.budget import Budget
from solvers.deadlocks.freeze import find_frozen
from solvers.deadlocks.pens import STAYS_SHUT
from solvers.deadlocks.prover import Prover, has_shut_pen, search_relaxed
from solvers.deadlocks.walled import is_packed_wrongly, lacks_targets
from solvers.engine.bits import NONE, copy, next_square
from solvers.engine.counters import CORRAL, PACKING, PATTERN, Counters
from solvers.engine.puzzle import Puzzle, finish
from solvers.engine.reach import flood
from solvers.jit import Bits, Struct, entry
from solvers.reports import PRUNE_KINDS

_RELAXED_POSITIONS = 1024
"""A few milliseconds, and as much again for each box while the blame is narrowed down."""


class _Inquest(Struct):
    prover: Prover
    reach: Bits
    at_fault: Bits


def find_deadlock(level: Level, position: Position) -> tuple[str, frozenset[int]] | None:
    """The kind of deadlock and the boxes at fault, for a position that passed the quick tests."""
    puzzle = Puzzle(level, position, Budget(None))
    inquest = _Inquest()
    inquest.prover = Prover(finish(puzzle.pairs(finish(puzzle.course()))), Counters())
    inquest.reach = Bits(puzzle.board.words)
    inquest.at_fault = Bits(puzzle.board.words)
    if (kind := _hold_inquest(inquest)) == NONE:
        return None
    return PRUNE_KINDS[kind], puzzle.board.level_squares(inquest.at_fault)


@entry
def _hold_inquest(inquest: _Inquest) -> int:
    prover, reach = inquest.prover, inquest.reach
    board, frozen = prover.course.board, prover.freezer.frozen
    flood(board, board.boxes, board.player, reach)
    find_frozen(prover.freezer, board.boxes)
    if next_square(frozen, NONE) != NONE and (
        lacks_targets(prover.walled, board.boxes, frozen, reach)
        or is_packed_wrongly(prover.walled, board.boxes, frozen)
    ):
        copy(inquest.at_fault, frozen)
        return PACKING
    if has_shut_pen(prover, board.boxes, reach):
        copy(inquest.at_fault, prover.pens.needed)
        return CORRAL
    if search_relaxed(prover, board.boxes, board.player, _RELAXED_POSITIONS) == STAYS_SHUT:
        copy(inquest.at_fault, prover.whole_floor.needed)
        return PATTERN
    return NONE
