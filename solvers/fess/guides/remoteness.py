"""How far boxes are from where they belong, which guides use to break ties."""

import numpy as np

from solvers.engine.bits import NONE, next_square
from solvers.engine.course import UNREACHABLE, Course
from solvers.jit import Bits, Ints, inlined


def remoteness_of_squares(course: Course) -> Ints:
    """The moves that a lone box needs to its nearest target, from its best side."""
    table, slots = Ints(course.board.squares, UNREACHABLE), course.slots
    np.minimum.at(table.array, slots.square.array[: slots.count], course.nearest.array)
    return table


@inlined
def total_remoteness(remoteness: Ints, boxes: Bits) -> int:
    total = 0
    box = next_square(boxes, NONE)
    while box != NONE:
        total += remoteness[box]
        box = next_square(boxes, box)
    return total
