"""Splits the matching bound into one number for each square, so that a push updates it at once."""

from solvers.engine.course import UNREACHABLE, Course
from solvers.engine.matching import INFINITE, Matcher, match_boxes
from solvers.jit import Ints, Struct, entry


class Estimates(Struct):
    """Over any position's boxes, `by_square` adds up to at most the pushes left, plus `offset`."""

    matcher: Matcher
    matching: Ints
    by_square: Ints
    offset: int

    def __init__(self, course: Course) -> None:
        self.matcher = Matcher(course)
        self.matching = Ints(2 * course.board.box_count + 1)
        self.by_square = Ints(course.board.squares, INFINITE)
        _estimate(self)


@entry
def _estimate(estimates: Estimates) -> None:
    """A box counts its best goal, less that goal's price in the starting position's matching."""
    course = estimates.matcher.course
    board, goals = course.board, course.board.box_count
    match_boxes(estimates.matcher, estimates.matching, board.boxes, board.player)
    for goal in range(goals):
        estimates.offset -= estimates.matching[goals + goal]
    for slot in range(course.slots.count):
        square, distances = course.slots.square[slot], course.distance[slot]
        least = INFINITE if course.has_distances else course.nearest[slot]
        for goal in range(len(distances)):
            if distances[goal] != UNREACHABLE:
                least = min(least, distances[goal] - estimates.matching[goals + goal])
        estimates.by_square[square] = min(estimates.by_square[square], least)
