"""Sub-searches: a few boxes in a zone, with the others deleted.

A box that leaves the zone is deleted too. Deleting only makes a position easier, so if the search
runs dry with a box still off the targets, the position is lost, and so is each that it visited.
"""

from solvers.deadlocks.pairs import PairTable
from solvers.deadlocks.patterns import LostPatterns, learn, matches_pattern
from solvers.deadlocks.pruner import Pruner
from solvers.engine.bits import NONE, add, copy, has, hash_bits, is_subset, next_square, remove
from solvers.engine.board import player_key
from solvers.engine.counters import Counters
from solvers.engine.course import Course, player_after
from solvers.engine.macros import Macros, can_move, list_stops
from solvers.engine.moves import Mover, list_moves
from solvers.engine.positions import Positions, forget_positions, intern_position
from solvers.engine.reach import flood
from solvers.jit import Bits, Ints, Rows, Struct, inlined, kernel

OPENS, STAYS_SHUT, UNKNOWN = range(3)


class Pen(Struct):
    course: Course
    counters: Counters
    patterns: LostPatterns
    mover: Mover
    macros: Macros
    is_wide: bool
    """Whether the zone is so large that it pays to look for whole routes out of it."""
    zone: Bits
    area: Bits
    """The search gives up, as OPENS, once the player can reach all of this that is free."""
    visited: Positions
    reaches: Rows[Bits]
    stack: Ints
    boxes: Bits
    needed: Bits
    """After `learn_from_pen`, the boxes that the proof needs."""

    def __init__(
        self,
        pairs: PairTable,
        counters: Counters,
        patterns: LostPatterns,
        size: int,
        *,
        is_wide: bool,
    ) -> None:
        self.course = pairs.course
        words = pairs.course.board.words
        self.counters = counters
        self.patterns = patterns
        # Its own counters keep its prunes apart. PI-corrals are off: deleted boxes empty goals.
        self.mover = Mover(Pruner(pairs, Counters(), corrals=False), "off")
        self.macros = Macros(pairs.course)
        self.is_wide = is_wide
        self.zone = Bits(words)
        self.area = Bits(words)
        self.visited = Positions(words, size)
        self.reaches = Rows(Bits, size, words)
        self.stack = Ints(size)
        self.boxes = Bits(words)
        self.needed = Bits(words)


@inlined
def _is_open(pen: Pen, boxes: Bits, reach: Bits) -> bool:
    closed = 0
    for word in range(len(boxes)):
        closed |= pen.area[word] & ~(boxes[word] | reach[word])
    return (closed == 0 and not pen.is_wide) or is_subset(boxes, pen.course.targets)


@kernel
def _visit(pen: Pen, player: int, waiting: int) -> int:
    """Stack the position in `pen.boxes` if it is new. Returns the stack's size, or NONE if open."""
    boxes, reach = pen.boxes, pen.reaches[pen.visited.count]
    player = flood(pen.course.board, boxes, player, reach)
    if _is_open(pen, boxes, reach):
        return NONE
    key = hash_bits(boxes) ^ player_key(player)
    number, is_new = intern_position(pen.visited, key, boxes, player)
    pen.stack[waiting] = number
    pen.counters.side_nodes += is_new
    return waiting + is_new


@kernel
def _take_a_box_out(pen: Pen, reach: Bits) -> int:
    """Delete a box that has a route out of the zone. Returns where the player ends, or NONE."""
    box = next_square(pen.boxes, NONE)
    while box != NONE:
        if can_move(pen.course, pen.boxes, reach, box):
            pen.counters.side_nodes += 1
            for index in range(1, list_stops(pen.macros, pen.boxes, reach, box)):
                stop = pen.macros.stops[index]
                if not has(pen.zone, stop.square):
                    remove(pen.boxes, box)
                    return stop.square
        box = next_square(pen.boxes, box)
    return NONE


@kernel
def search_pen(pen: Pen, kept: Bits, player: int, budget: int) -> int:
    """Search depth-first from the `kept` boxes, through at most `budget` positions."""
    boxes, moves = pen.boxes, pen.mover.moves
    budget = min(budget, len(pen.stack) - 1)
    forget_positions(pen.visited)
    copy(boxes, kept)
    waiting = _visit(pen, player, 0)
    while waiting > 0:
        if pen.visited.count >= budget:
            return UNKNOWN
        waiting -= 1
        number = pen.stack[waiting]
        copy(boxes, pen.visited.boxes[number])
        if matches_pattern(pen.patterns, boxes, pen.visited.players[number]):
            continue
        # Being rid of a box is never worse than any other move.
        player = _take_a_box_out(pen, pen.reaches[number]) if pen.is_wide else NONE
        if player != NONE:
            waiting = _visit(pen, player, waiting)
            continue
        first, end = 0, list_moves(pen.mover, boxes, pen.reaches[number])
        for index in range(end):
            if not has(pen.zone, moves[index].target):
                first, end = index, index + 1
                break
        for index in range(first, end):
            if pen.visited.count >= budget:
                return UNKNOWN
            move = moves[index]
            remove(boxes, move.origin)
            if has(pen.zone, move.target):
                add(boxes, move.target)
            waiting = _visit(pen, player_after(pen.course, move.target, move.direction), waiting)
            if waiting == NONE:
                return OPENS
            remove(boxes, move.target)
            add(boxes, move.origin)
    return OPENS if waiting == NONE else STAYS_SHUT


@kernel
def learn_from_pen(pen: Pen, kept: Bits, player: int, budget: int) -> None:
    """After a proof, drop each box that it can do without, and remember what is left."""
    needed = pen.needed
    copy(needed, kept)
    box = next_square(needed, NONE)
    while box != NONE:
        remove(needed, box)
        if search_pen(pen, needed, player, budget) != STAYS_SHUT:
            add(needed, box)
        box = next_square(needed, box)
    if search_pen(pen, needed, player, budget) == STAYS_SHUT:
        for number in range(pen.visited.count):
            learn(pen.patterns, pen.visited.boxes[number], pen.reaches[number])
