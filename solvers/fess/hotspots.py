"""Hotspots: squares where a box keeps another box from some of its goals."""

from collections.abc import Iterator

from solvers.engine.bits import NONE, add, clear, count_common, has, next_square, remove
from solvers.engine.course import Course
from solvers.engine.prospects import Prospector, find_prospects, prospects_from
from solvers.jit import Bits, Longs, Rows, Struct, count_bits, entry, inlined, kernel

MOST_SQUARES = 1200
"""The tables take quadratic time; a larger board goes without."""
_SQUARES_A_SLICE = 30_000


class Hotspots(Struct):
    course: Course
    prospector: Prospector
    blocks: Rows[Bits]
    blocked_by: Rows[Bits]
    measured: int
    free_prospects: Longs
    prospects: Longs
    wall: Bits

    def __init__(self, course: Course) -> None:
        board = course.board
        self.course = course
        self.prospector = Prospector(course)
        words = board.words if board.squares <= MOST_SQUARES else 0
        self.blocks = Rows(Bits, board.squares, words)
        self.blocked_by = Rows(Bits, board.squares, words)
        self.free_prospects = Longs(4 * board.squares)
        self.prospects = Longs(4 * board.squares)
        self.wall = Bits(board.words)

    def measure(self) -> Iterator[None]:
        while not _measure_some(self, 1 + _SQUARES_A_SLICE // self.course.board.squares):
            yield


@kernel
def _measure_blocker(hotspots: Hotspots, blocker: int) -> None:
    course = hotspots.course
    add(hotspots.wall, blocker)
    find_prospects(hotspots.prospector, hotspots.wall, course.targets, hotspots.prospects)
    remove(hotspots.wall, blocker)
    square = next_square(course.live, NONE)
    while square != NONE:
        if square != blocker and not has(course.targets, square):
            before = prospects_from(hotspots.free_prospects, square, 15)
            if prospects_from(hotspots.prospects, square, 15) != before:
                add(hotspots.blocks[blocker], square)
                add(hotspots.blocked_by[square], blocker)
        square = next_square(course.live, square)


@entry
def _measure_some(hotspots: Hotspots, blockers: int) -> bool:
    """Measure some more squares, and return whether all are done."""
    course = hotspots.course
    if len(hotspots.blocks[0]) == 0:
        return True
    find_prospects(hotspots.prospector, hotspots.wall, course.targets, hotspots.free_prospects)
    for _ in range(blockers):
        hotspots.measured = next_square(course.live, hotspots.measured)
        if hotspots.measured == NONE:
            return True
        if not has(course.targets, hotspots.measured):
            _measure_blocker(hotspots, hotspots.measured)
    return False


@kernel
def find_blockers(hotspots: Hotspots, boxes: Bits, blockers: Bits) -> None:
    """Set `blockers` to the boxes that block at least one other."""
    clear(blockers)
    box = next_square(boxes, NONE)
    while box != NONE:
        blocked_by = hotspots.blocked_by[box]
        for word in range(len(blocked_by)):
            blockers[word] |= blocked_by[word] & boxes[word]
        box = next_square(boxes, box)


@inlined
def count_blockers(hotspots: Hotspots, boxes: Bits, blockers: Bits, extra: int) -> int:
    """How many there would be with one more box, on the square `extra`."""
    blocked_by = hotspots.blocked_by[extra]
    total = int(count_common(hotspots.blocks[extra], boxes) > 0)
    for word in range(len(blocked_by)):
        total += count_bits(blockers[word] | blocked_by[word] & boxes[word])
    return total
