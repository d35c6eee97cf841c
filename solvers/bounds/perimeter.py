"""Grows a backward front, for IDA* to bound positions by."""

from collections.abc import Iterator

from solvers.bounds.front import Front, close_next, has_room, start_front
from solvers.budget import Budget
from solvers.engine.counters import NEEDS_ROOM, PAUSED, SOLVED
from solvers.engine.matching import INFINITE
from solvers.jit import entry

_WORK_A_SLICE = 20_000
"""Nodes times the work on one: a millisecond or two."""


def widen(front: Front, nodes: int, budget: Budget) -> Iterator[None]:
    """Go on until `nodes` are closed in all, or there are no more."""
    boxes = front.board.box_count
    matching_work = boxes**2 // 4 if front.onward.course.has_distances else boxes
    a_slice = 1 + _WORK_A_SLICE // (8 + front.board.words + matching_work)
    status = PAUSED
    while status != SOLVED and front.counters.nodes < nodes:
        status = _close(front, min(nodes, front.counters.nodes + a_slice))
        if status == NEEDS_ROOM:
            yield from front.make_room(budget)
        yield


@entry
def _close(front: Front, nodes: int) -> int:
    if front.positions.count == 0:
        start_front(front)
    while front.counters.nodes < nodes:
        if front.heap.size == 0:
            return SOLVED
        if not has_room(front):
            return NEEDS_ROOM
        close_next(front, INFINITE)
        front.counters.nodes += 1
    return PAUSED
