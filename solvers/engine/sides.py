"""Which sides of a box the player can walk between, without a flood.

Obstacles that touch, even at a corner, form a clump. On a plane, a box cuts two of its sides apart
exactly when one clump touches it in both of the gaps between them.
"""

from solvers.engine.bits import NONE, has, next_square
from solvers.engine.board import Board, gaps_between_sides
from solvers.jit import Bits, Ints, Struct, inlined, kernel

_OPEN = 0


class Clumps(Struct):
    board: Board
    ring: Ints
    """The steps to the eight neighbours, clockwise, with direction d at 2d."""
    label: Ints
    """For each square: open, a wall clump's number, or a box's own number above those."""
    leader: Ints
    """A union-find forest over the labels. The lowest leads, so a wall does if there is one."""
    wall_clumps: int
    box_squares: Ints
    box_count: int
    queue: Ints

    def __init__(self, board: Board) -> None:
        stride = board.stride
        self.board = board
        self.ring = Ints.of(
            (-1, -1 - stride, -stride, 1 - stride, 1, 1 + stride, stride, stride - 1)
        )
        self.label = Ints(board.squares)
        self.leader = Ints(board.squares)
        self.box_squares = Ints(board.box_count)
        self.queue = Ints(board.squares)


@kernel
def _label_walls(clumps: Clumps) -> None:
    board, label, queue = clumps.board, clumps.label, clumps.queue
    for seed in range(board.squares):
        if label[seed] != _OPEN or has(board.floor, seed):
            continue
        clumps.wall_clumps += 1
        label[seed] = clumps.wall_clumps
        queue[0] = seed
        waiting = 1
        while waiting:
            waiting -= 1
            wall = queue[waiting]
            for place in range(8):
                near = wall + clumps.ring[place]
                if (
                    0 <= near < board.squares
                    and label[near] == _OPEN
                    and not has(board.floor, near)
                ):
                    label[near] = clumps.wall_clumps
                    queue[waiting] = near
                    waiting += 1


@inlined
def _find(leader: Ints, label: int) -> int:
    while leader[label] != label:
        leader[label] = leader[leader[label]]
        label = leader[label]
    return label


@kernel
def gather_clumps(clumps: Clumps, boxes: Bits) -> None:
    """Work out the clumps that the walls and `boxes` form."""
    if clumps.wall_clumps == 0:
        _label_walls(clumps)
    label, leader = clumps.label, clumps.leader
    for index in range(clumps.box_count):
        label[clumps.box_squares[index]] = _OPEN
    for wall in range(clumps.wall_clumps + 1):
        leader[wall] = wall
    placed = 0
    box = next_square(boxes, NONE)
    while box != NONE:
        clumps.box_squares[placed] = box
        placed += 1
        own = clumps.wall_clumps + placed
        label[box] = leader[own] = own
        joined = _OPEN
        for place in range(8):
            near = label[box + clumps.ring[place]]
            if near != _OPEN and near != joined:
                joined = near
                near = _find(leader, near)
                leader[max(near, own)] = min(near, own)
                own = min(near, own)
        box = next_square(boxes, box)
    clumps.box_count = placed


@kernel
def side_groups(clumps: Clumps, square: int) -> tuple[int, int]:
    """What a box on the open `square` does to the squares around it.

    Returns, four bits for each side, the sides that the player can walk to from that one (none from
    a blocked side), and the change in the number of regions.
    """
    label, ring = clumps.label, clumps.ring
    blocked = 0
    for place in range(8):
        blocked |= (label[square + ring[place]] != _OPEN) << place
    open_sides = ~(blocked & 1 | blocked >> 1 & 2 | blocked >> 2 & 4 | blocked >> 3 & 8) & 15
    if open_sides == 0:
        return 0, -1
    gaps = gaps_between_sides(blocked)
    groups = open_sides * 0x1111 & _spread(open_sides)
    if gaps & (gaps - 1) == 0:
        return groups, 0
    cuts = 0
    for first in range(3):
        if gaps >> 2 * first & 1:
            clump = _clump_after(clumps, square, first)
            for second in range(first + 1, 4):
                if gaps >> 2 * second & 1 and _clump_after(clumps, square, second) == clump:
                    between = (2 << second) - (2 << first)
                    groups &= ~(between * 0x1111 ^ _spread(between))
                    cuts += 1
                    break
    return groups, cuts


@inlined
def count_joined_walls(clumps: Clumps) -> int:
    """How many ways round, between separate walls, the boxes have closed."""
    joined = 0
    for wall in range(1, clumps.wall_clumps + 1):
        joined += clumps.leader[wall] != wall
    return joined


@kernel
def walls_joined(clumps: Clumps, square: int) -> int:
    """How many more a box on the open `square` would close."""
    if clumps.wall_clumps == 1:
        return 0
    first = second = third = _OPEN
    joined = 0
    for place in range(8):
        label = clumps.label[square + clumps.ring[place]]
        if label != _OPEN:
            label = _find(clumps.leader, label)
            if (
                label <= clumps.wall_clumps
                and label != first
                and label != second
                and label != third
            ):
                first, second, third = label, first, second
                joined += 1
    return max(joined - 1, 0)


@inlined
def _spread(sides: int) -> int:
    """Four set bits for each of `sides`."""
    return (sides & 1 | (sides & 2) << 3 | (sides & 4) << 6 | (sides & 8) << 9) * 15


@inlined
def _clump_after(clumps: Clumps, square: int, side: int) -> int:
    label = clumps.label[square + clumps.ring[2 * side + 1]]
    if label == _OPEN:
        label = clumps.label[square + clumps.ring[2 * side + 2 & 7]]
    return _find(clumps.leader, label)


@inlined
def group_of(groups: int, side: int) -> int:
    return groups >> 4 * side & 15
