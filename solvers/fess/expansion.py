"""The position being expanded, as the guides that score its moves see it."""

from solvers.engine.course import Course
from solvers.fess.features import Child, Scale
from solvers.jit import Bits, Records, Struct

MOST_CHILDREN = 1 << 15
"""Past this many moves from one position the rest are dropped, and the search proves nothing."""
_MOST_CHILD_WORDS = 1 << 21
"""Scoring a move reads whole boards, so a huge level gets fewer, to keep to a time limit."""


class Expansion(Struct):
    course: Course
    scale: Scale
    node: int
    score: int
    boxes: Bits
    """While a guide scores one box's moves, that box is off the board."""
    reach: Bits
    children: Records[Child]
    count: int

    def __init__(self, course: Course, scale: Scale) -> None:
        board = course.board
        self.course = course
        self.scale = scale
        self.boxes = Bits(board.words)
        self.reach = Bits(board.words)
        most = min(MOST_CHILDREN, _MOST_CHILD_WORDS // board.words)
        self.children = Records(Child, min(board.box_count * (course.slots.count + 1), most))
