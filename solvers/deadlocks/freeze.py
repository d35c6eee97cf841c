"""Frozen boxes: those that walls and other frozen boxes keep from ever moving usefully."""

from solvers.engine.bits import copy, has, is_subset, shifted
from solvers.engine.board import is_free
from solvers.engine.course import Course
from solvers.jit import Bits, Struct, inlined, kernel


class Freezer(Struct):
    course: Course
    frozen: Bits
    """The result of the last `find_frozen`."""
    open_floor: Bits

    def __init__(self, course: Course) -> None:
        self.course = course
        self.frozen = Bits(course.board.words)
        self.open_floor = Bits(course.board.words)


@inlined
def _second_step(course: Course, step: int) -> int:
    """Besides the box's next square, a push needs the one behind, and a pull the one beyond."""
    return 2 * step if course.pulls else -step


@inlined
def is_hemmed_in(course: Course, boxes: Bits, box: int) -> bool:
    """Whether the box cannot move now. A move that freezes any box leaves its own like this."""
    board = course.board
    for direction in range(4):
        step = board.steps[direction]
        if has(course.live, box + step) and not has(boxes, box + step):  # noqa: SIM102
            if is_free(board, boxes, box + _second_step(course, step)):
                return False
    return True


@inlined
def movable_squares(course: Course, open_floor: Bits, word: int) -> int:
    """The squares of `word` from which a box has room to move to a live one."""
    movable = 0
    for direction in range(4):
        step = course.board.steps[direction]
        lands = shifted(open_floor, word, step) & shifted(course.live, word, step)
        movable |= lands & shifted(open_floor, word, _second_step(course, step))
    return movable


@kernel
def find_frozen(freezer: Freezer, boxes: Bits) -> None:
    """Assume that all boxes are frozen, and release each that could move, until none can."""
    course, frozen, open_floor = freezer.course, freezer.frozen, freezer.open_floor
    board = course.board
    copy(frozen, boxes)
    for word in range(board.words):
        open_floor[word] = board.floor[word] & ~boxes[word]
    released_any = True
    while released_any:
        released_any = False
        for word in range(board.words):
            if frozen[word]:
                movable = movable_squares(course, open_floor, word)
                if movable & frozen[word]:
                    open_floor[word] |= movable & frozen[word]
                    frozen[word] &= ~movable
                    released_any = True


@inlined
def freezes_off_target(freezer: Freezer, boxes: Bits, moved: int) -> bool:
    """Whether the box that has just `moved` there leaves some box frozen off the targets."""
    if not is_hemmed_in(freezer.course, boxes, moved):
        return False
    find_frozen(freezer, boxes)
    return not is_subset(freezer.frozen, freezer.course.targets)
