"""Slots: where a lone box stands, together with the part of the board that holds the player.

A box in a doorway has two slots, since the side that the player is on decides where it can go. A
box keeps its slot while the player walks about and pushes others.
"""

from solvers.engine.bits import NONE, has, next_square
from solvers.engine.board import Board
from solvers.engine.sides import Clumps, gather_clumps, group_of, side_groups
from solvers.jit import Bits, Bytes, Ints, Struct, inlined, kernel


class Slots(Struct):
    board: Board
    knows_sides: bool
    """If not, as in the study, the player may jump to any side, and a square has one slot."""
    count: int
    at: Ints
    """The slot for `4 * square + side`, or NONE where that side is a wall."""
    square: Ints
    sides: Bytes
    is_doorway: Bytes
    # A spanning tree of the floor, numbered in preorder, tells which way the player lies.
    parent_side: Bytes
    first_number: Ints
    descendants: Ints
    clumps: Clumps
    no_boxes: Bits

    def __init__(self, board: Board, knows_sides: bool) -> None:
        squares = board.squares
        self.board = board
        self.knows_sides = knows_sides
        self.at = Ints(4 * squares, NONE)
        self.square = Ints(4 * squares)
        self.sides = Bytes(4 * squares)
        self.is_doorway = Bytes(squares)
        self.parent_side = Bytes(squares, NONE)
        self.first_number = Ints(squares)
        self.descendants = Ints(squares)
        self.clumps = Clumps(board)
        self.no_boxes = Bits(board.words)


@kernel
def number_slots(slots: Slots) -> None:
    board = slots.board
    gather_clumps(slots.clumps, slots.no_boxes)
    square = next_square(board.floor, NONE)
    while square != NONE:
        groups, cuts = side_groups(slots.clumps, square)
        slots.is_doorway[square] = cuts > 0 and slots.knows_sides
        open_sides = (groups | groups >> 4 | groups >> 8 | groups >> 12) & 15
        for side in range(4):
            if open_sides >> side & 1 and slots.at[4 * square + side] == NONE:
                sides = group_of(groups, side) if slots.knows_sides else open_sides
                slots.square[slots.count] = square
                slots.sides[slots.count] = sides
                for member in range(4):
                    if sides >> member & 1:
                        slots.at[4 * square + member] = slots.count
                slots.count += 1
        square = next_square(board.floor, square)
    _span_floor(slots)


@kernel
def _span_floor(slots: Slots) -> None:
    board, order = slots.board, slots.clumps.queue
    order[0] = board.player
    visited, found = 0, 1
    while visited < found:
        square = order[visited]
        visited += 1
        for side in range(4):
            near = square + board.steps[side]
            if has(board.floor, near) and slots.parent_side[near] == NONE and near != board.player:
                slots.parent_side[near] = side ^ 2
                order[found] = near
                found += 1
    for place in range(found - 1, 0, -1):
        square = order[place]
        parent = square + board.steps[slots.parent_side[square]]
        # For now a number is relative to the parent's.
        slots.first_number[square] = slots.descendants[parent] + 1
        slots.descendants[parent] += slots.descendants[square] + 1
    for place in range(1, found):
        square = order[place]
        parent = square + board.steps[slots.parent_side[square]]
        slots.first_number[square] += slots.first_number[parent]


@inlined
def slot_facing(slots: Slots, box: int, player: int) -> int:
    """The slot of a box, with the player on any other square."""
    side = slots.parent_side[box]
    if slots.is_doorway[box] or side == NONE:
        for toward in range(4):
            near = box + slots.board.steps[toward]
            if slots.parent_side[near] == toward ^ 2:
                place = slots.first_number[player] - slots.first_number[near]
                if 0 <= place <= slots.descendants[near]:
                    side = toward
    return slots.at[4 * box + side]
