"""Corral sub-searches: a small search of the boxes round a closed area, with the others deleted.

A box that leaves the neighbourhood is deleted too. Deleting only makes a position easier, so if the
search runs dry with the area still closed and a box still off the targets, the position is lost.
"""

from solvers.deadlocks.pairs import PairTable
from solvers.deadlocks.pruner import Pruner
from solvers.engine.bits import NONE, add, copy, has, hash_bits, is_subset, remove
from solvers.engine.board import player_key
from solvers.engine.counters import Counters
from solvers.engine.course import Course, player_after
from solvers.engine.moves import Mover, list_moves
from solvers.engine.positions import Positions, forget_positions, intern_position, room_left
from solvers.engine.reach import flood
from solvers.jit import Bits, Ints, Rows, Struct, inlined, kernel

OPENS, STAYS_SHUT, UNKNOWN = range(3)

MOST_POSITIONS = 2048


class PenSearch(Struct):
    course: Course
    counters: Counters
    mover: Mover
    zone: Bits
    """Where the boxes may go without being deleted."""
    area: Bits
    """The pen is open when the player can reach all of this that is free."""
    visited: Positions
    reaches: Rows[Bits]
    stack: Ints
    boxes: Bits

    def __init__(self, pairs: PairTable, counters: Counters) -> None:
        self.course = pairs.course
        words = pairs.course.board.words
        self.counters = counters
        # Its own counters keep its prunes apart. PI-corrals are off: deleted boxes empty goals.
        self.mover = Mover(Pruner(pairs, Counters(), corrals=False), "off")
        self.zone = Bits(words)
        self.area = Bits(words)
        self.visited = Positions(words, MOST_POSITIONS)
        self.reaches = Rows(Bits, MOST_POSITIONS, words)
        self.stack = Ints(MOST_POSITIONS)
        self.boxes = Bits(words)


@inlined
def _is_open(search: PenSearch, boxes: Bits, reach: Bits) -> bool:
    closed = 0
    for word in range(len(boxes)):
        closed |= search.area[word] & ~(boxes[word] | reach[word])
    return closed == 0 or is_subset(boxes, search.course.targets)


@kernel
def search_pen(search: PenSearch, kept: Bits, player: int, budget: int) -> int:
    """Search depth-first from the `kept` boxes, through at most `budget` positions."""
    verdict = _explore(search, kept, player, budget)
    search.counters.side_nodes += search.visited.count
    forget_positions(search.visited)
    return verdict


@kernel
def _visit(search: PenSearch, player: int, waiting: int) -> int:
    """Stack the position in `search.boxes` if it is new. Returns the stack's size, or NONE."""
    boxes, reach = search.boxes, search.reaches[search.visited.count]
    player = flood(search.course.board, boxes, player, reach)
    if _is_open(search, boxes, reach):
        return NONE
    key = hash_bits(boxes) ^ player_key(player)
    number, is_new = intern_position(search.visited, key, boxes, player)
    search.stack[waiting] = number
    return waiting + is_new


@inlined
def _explore(search: PenSearch, kept: Bits, player: int, budget: int) -> int:
    boxes, moves = search.boxes, search.mover.moves
    copy(boxes, kept)
    waiting = _visit(search, player, 0)
    while waiting > 0:
        waiting -= 1
        number = search.stack[waiting]
        copy(boxes, search.visited.boxes[number])
        first, end = 0, list_moves(search.mover, boxes, search.reaches[number])
        for index in range(end):
            if not has(search.zone, moves[index].target):
                # Being rid of a box is never worse than any other move.
                first, end = index, index + 1
                break
        for index in range(first, end):
            if search.visited.count >= budget or room_left(search.visited) == 0:
                return UNKNOWN
            move = moves[index]
            remove(boxes, move.origin)
            if has(search.zone, move.target):
                add(boxes, move.target)
            waiting = _visit(
                search, player_after(search.course, move.target, move.direction), waiting
            )
            if waiting == NONE:
                return OPENS
            remove(boxes, move.target)
            add(boxes, move.origin)
    return OPENS if waiting == NONE else STAYS_SHUT
