"""Two-box tables: every way to stand two boxes and the player that can still be finished.

The table is built by playing backward from each pair of targets, with all other boxes removed.
"""

from solvers.engine.bits import add, has, remove
from solvers.engine.board import is_free
from solvers.engine.course import Course
from solvers.engine.reach import flood
from solvers.jit import Bits, Int32, Records, Rows, Struct, inlined, kernel


class _Pair(Struct):
    first: Int32
    second: Int32
    sides: Int32
    """The sides that the player can reach: four bits for the first box, then the second's."""


class PairTable(Struct):
    course: Course
    is_ready: bool
    partners: Rows[Bits]
    """For `4 * box + side`, where a second box may stand while the player is on that side."""
    queue: Records[_Pair]
    visited: int
    found: int
    seeded: int
    boxes: Bits
    region: Bits

    def __init__(self, course: Course) -> None:
        self.course = course

    def allocate(self) -> None:
        board = self.course.board
        self.partners = Rows(Bits, 4 * board.squares, board.words)
        self.queue = Records(_Pair, 4 * board.squares)
        self.boxes = Bits(board.words)
        self.region = Bits(board.words)


MOST_PAIRS_A_STEP = 8


@inlined
def has_dead_pair(table: PairTable, boxes: Bits, box: int, side: int) -> bool:
    """Whether `box`, with the player on `side`, and any one other box cannot be finished."""
    if not table.is_ready:
        return False
    partners = table.partners[4 * box + side]
    for word in range(len(boxes)):
        doomed = boxes[word] & ~partners[word]
        if doomed and (word != box >> 6 or doomed != 1 << (box & 63)):
            return True
    return False


@kernel
def _discover(table: PairTable, first: int, second: int, player: int) -> None:
    board = table.course.board
    add(table.boxes, first)
    add(table.boxes, second)
    if is_free(board, table.boxes, player):
        flood(board, table.boxes, player, table.region)
        sides = 0
        for side in range(4):
            if has(table.region, first + board.steps[side]):
                add(table.partners[4 * first + side], second)
                sides |= 1 << side
            if has(table.region, second + board.steps[side]):
                add(table.partners[4 * second + side], first)
                sides |= 16 << side
        pair = table.queue[table.found]
        pair.first, pair.second, pair.sides = first, second, sides
        table.found += 1
    remove(table.boxes, first)
    remove(table.boxes, second)


@inlined
def _discover_beside(table: PairTable, box: int, other: int, side: int) -> None:
    if not has(table.partners[4 * box + side], other):
        _discover(table, box, other, box + table.course.board.steps[side])


@kernel
def _undo_moves(table: PairTable, box: int, other: int, sides: int) -> None:
    course = table.course
    for side in range(4):
        origin = box - course.board.steps[side ^ course.side_flip]
        if sides >> side & 1 and origin != other and has(course.board.floor, origin):
            _discover_beside(table, origin, other, side)


@kernel
def _seed(table: PairTable, first: int, second: int) -> None:
    if table.course.pulls:
        _discover(table, first, second, table.course.board.player)
    else:
        for side in range(4):
            _discover_beside(table, first, second, side)
            _discover_beside(table, second, first, side)


@kernel
def fill_pair_table(table: PairTable, effort: int) -> None:
    """Visit up to `effort` pairs, or fewer if the queue needs more room."""
    targets = table.course.target_squares
    for _ in range(effort):
        if table.found + MOST_PAIRS_A_STEP > len(table.queue):
            return
        if table.seeded < len(targets) * len(targets):
            first, second = table.seeded // len(targets), table.seeded % len(targets)
            if first < second:
                _seed(table, targets[first], targets[second])
            table.seeded += 1
        elif table.visited < table.found:
            pair = table.queue[table.visited]
            table.visited += 1
            _undo_moves(table, pair.first, pair.second, pair.sides)
            _undo_moves(table, pair.second, pair.first, pair.sides >> 4)
        else:
            table.is_ready = True
            return
