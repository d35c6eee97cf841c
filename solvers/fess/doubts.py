"""Doubts: a position with many descendants and no win is worth trying to prove lost."""

from solvers.deadlocks.pens import OPENS, STAYS_SHUT
from solvers.deadlocks.prover import search_relaxed
from solvers.engine.bits import NONE
from solvers.engine.tree import LOST
from solvers.fess.state import Fess
from solvers.jit import inlined, kernel

FIRST_DOUBT = 16
"""The descendants at which a position is first doubted."""
_CLEARED = 2**31 - 1
_CONDEMNED = -1
_GROWTH = 4
"""A proof may visit this many positions a descendant, and waits for this many times more."""
_LEAST_BUDGET = 64
_POSITIONS_AN_EXPANSION = 16
"""All proofs together keep to this, which is about a third of the search's time."""


@inlined
def has_lost_ancestor(search: Fess, owner: int) -> bool:
    index = owner
    while index != NONE and search.visits[index].doubted_at != _CONDEMNED:
        index = search.visits[index].parent
    if index != NONE:
        search.visits[owner].doubted_at = _CONDEMNED
    return index != NONE


@inlined
def _count_descendant(search: Fess, owner: int) -> int:
    """Returns the deepest ancestor that is due to be doubted, or NONE."""
    suspect = NONE
    while owner != NONE:
        visit = search.visits[owner]
        visit.descendants += 1
        if suspect == NONE and visit.descendants >= visit.doubted_at:
            suspect = owner
        owner = visit.parent
    return suspect


@kernel
def doubt_ancestors(search: Fess, owner: int) -> None:
    """Call it when `owner` has gained a child."""
    suspect = _count_descendant(search, owner)
    if suspect == NONE or search.doubting_work > search.visit_count * _POSITIONS_AN_EXPANSION:
        return
    visit, positions = search.visits[suspect], search.tree.positions
    boxes, player = positions.boxes[visit.node], positions.players[visit.node]
    patience = _GROWTH * visit.descendants
    search.doubting_work -= search.counters.side_nodes
    verdict = search_relaxed(search.prover, boxes, player, _LEAST_BUDGET + patience)
    search.doubting_work += search.counters.side_nodes
    if verdict == STAYS_SHUT:
        visit.doubted_at = _CONDEMNED
        search.tree.nodes[visit.node].health = LOST
        return
    # What cannot be proved of a position is no easier to prove of those that lead to it.
    while suspect != NONE and search.visits[suspect].doubted_at != _CLEARED:
        visit = search.visits[suspect]
        visit.doubted_at = _CLEARED if verdict == OPENS else max(visit.doubted_at, patience)
        suspect = visit.parent
