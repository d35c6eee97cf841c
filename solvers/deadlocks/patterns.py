"""Learned deadlocks: sets of boxes that are lost whatever else is on the board."""

from solvers.engine.bits import NONE, copy, has, is_subset, next_square
from solvers.engine.board import Board
from solvers.jit import Bits, Ints, Rows, Struct, kernel

_KEPT_A_SQUARE = 64
"""Every position is tested against all that its moved box's square has, so keep the useful few."""
_MOST_BYTES = 4 << 20


class Patterns(Struct):
    count: int
    boxes: Rows[Bits]
    regions: Rows[Bits]
    """Where the player has to be."""
    by_square: Rows[Ints]
    """The patterns with a box there, numbered from 1, the latest to be learned or used first."""

    def __init__(self, board: Board) -> None:
        capacity = _MOST_BYTES // (16 * board.words)
        self.boxes = Rows(Bits, capacity, board.words)
        self.regions = Rows(Bits, capacity, board.words)
        self.by_square = Rows(Ints, board.squares, _KEPT_A_SQUARE)


@kernel
def _move_to_front(numbers: Ints, place: int, number: int) -> None:
    for later in range(place, 0, -1):
        numbers[later] = numbers[later - 1]
    numbers[0] = number


@kernel
def learn(patterns: Patterns, boxes: Bits, region: Bits) -> None:
    # When full, the oldest is overwritten. Its squares then list a pattern that is just as true.
    number = patterns.count % (len(patterns.boxes) - 1) + 1
    patterns.count += 1
    copy(patterns.boxes[number], boxes)
    copy(patterns.regions[number], region)
    box = next_square(boxes, NONE)
    while box != NONE:
        _move_to_front(patterns.by_square[box], _KEPT_A_SQUARE - 1, number)
        box = next_square(boxes, box)


@kernel
def matches_pattern(patterns: Patterns, boxes: Bits, moved: int, player: int) -> bool:
    numbers = patterns.by_square[moved]
    for place in range(_KEPT_A_SQUARE):
        number = numbers[place]
        if number == 0:
            break
        if is_subset(patterns.boxes[number], boxes) and has(patterns.regions[number], player):
            _move_to_front(numbers, place, number)
            return True
    return False
