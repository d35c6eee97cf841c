"""Toll-free routes: where one box can go for nothing while the others stay put."""

from solvers.bounds.tolls import Tolls, toll_of
from solvers.engine.bits import NONE, add, has, next_square, remove
from solvers.engine.board import is_free, sides_in
from solvers.engine.course import room_needed
from solvers.engine.reach import extend_region
from solvers.engine.sides import Clumps, gather_clumps, group_of, side_groups
from solvers.jit import Bits, Bytes, Ints, Struct, inlined, kernel


class Routes(Struct):
    tolls: Tolls
    exits: Bits
    clumps: Clumps
    seen_sides: Bytes
    seen: Ints
    waiting: Ints
    """Each is `16 * square + sides`."""

    def __init__(self, tolls: Tolls, exits: Bits) -> None:
        board = tolls.course.board
        self.tolls = tolls
        self.exits = exits
        self.clumps = Clumps(board)
        self.seen_sides = Bytes(board.squares)
        self.seen = Ints(4 * board.squares)
        self.waiting = Ints(4 * board.squares)


@inlined
def _finds_exit(routes: Routes, others: Bits, origin: int, sides: int, walks: bool) -> bool:
    """Unless the player `walks`, it may jump to any free side, which is far quicker to search."""
    course, waiting, seen_sides = routes.tolls.course, routes.waiting, routes.seen_sides
    board = course.board
    waiting[0] = 16 * origin + sides
    left, seen, is_out = 1, 0, False
    while left and not is_out:
        left -= 1
        box, sides = waiting[left] >> 4, waiting[left] & 15
        for side in range(4):
            direction = side ^ course.side_flip
            square = box + board.steps[direction]
            if (
                sides >> side & 1
                and toll_of(routes.tolls, box, direction) == 0
                and not seen_sides[square] >> side & 1
                and is_free(board, others, box + board.steps[side])
                and is_free(board, others, room_needed(course, box, direction))
                and has(course.live, square)
            ):
                is_out |= has(routes.exits, square)
                reached = group_of(side_groups(routes.clumps, square)[0], side) if walks else 15
                seen_sides[square] |= reached
                routes.seen[seen], waiting[left] = square, 16 * square + reached
                seen += 1
                left += 1
    for index in range(seen):
        seen_sides[routes.seen[index]] = 0
    return is_out


@kernel
def can_leave(routes: Routes, others: Bits, reach: Bits, box: int) -> bool:
    """Whether `box`, which is not among `others`, can reach an exit for nothing."""
    if has(routes.exits, box):
        return True
    sides = sides_in(routes.clumps.board, reach, box)
    if sides == 0 or not _finds_exit(routes, others, box, sides, False):
        return False
    gather_clumps(routes.clumps, others)
    return _finds_exit(routes, others, box, sides, True)


@kernel
def clear_away(routes: Routes, boxes: Bits, reach: Bits, fixed: Bits) -> None:
    """Remove boxes that are not `fixed` and can leave, until none can, and extend `reach`."""
    board = routes.clumps.board
    box = first_to_stay = NONE
    while True:
        box = next_square(boxes, box)
        if box == first_to_stay and (box != NONE or next_square(boxes, NONE) == NONE):
            return
        if box == NONE:
            continue
        remove(boxes, box)
        if has(fixed, box) or not can_leave(routes, boxes, reach, box):
            add(boxes, box)
            if first_to_stay == NONE:
                first_to_stay = box
            continue
        first_to_stay = NONE
        if sides_in(board, reach, box):
            extend_region(board, boxes, box, reach)
