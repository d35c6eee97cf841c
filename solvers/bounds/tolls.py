"""Tolls: how much each push wastes, judged box by box.

Give each target a price, and let a box's potential be its least distance to a target less that
target's price. A push's toll is one plus the change in its box's potential, and is never negative.
Every solution then takes at least the potentials, plus the prices, plus the tolls that it pays.
With the prices of the best matching, the first two add up to that matching; and unlike what a push
adds to a matching, the tolls of separate groups of boxes can be summed.
"""

import numpy as np
from numpy.typing import NDArray

from solvers.engine.bits import NONE, next_square
from solvers.engine.course import UNREACHABLE, Course
from solvers.engine.matching import Matcher, match_boxes
from solvers.engine.slots import slot_facing
from solvers.jit import Bits, Fixed, Ints, Struct, entry, inlined, kernel

_OPPOSITES = [2, 3, 0, 1]
_WIDEST_MARGIN = 16
"""How far a price may move from the matching's own, where nothing else holds it."""


class Tolls(Struct):
    course: Course
    potential: Ints
    """For each slot."""
    prices: Fixed
    """Their sum."""
    toll: Ints
    """For `4 * box + direction`, where a lone box can make that move and live."""

    def backward(self, course: Course) -> "Tolls":
        """The same tolls, for the pulls that undo the pushes."""
        tolls = Tolls()
        tolls.course = course
        tolls.toll = Ints.of(_ahead(course, self.toll.array.reshape(-1, 4)[:, _OPPOSITES]).ravel())
        return tolls


class _Pricing(Struct):
    matcher: Matcher
    matching: Ints


def level_tolls(course: Course) -> tuple[Tolls, int]:
    """The tolls for a level that has a matching, and its length if it paid none."""
    pricing = _Pricing()
    pricing.matcher = Matcher(course)
    pricing.matching = Ints(2 * pricing.matcher.size + 1)
    _match_start(pricing)
    distance = np.where(course.distance.array == UNREACHABLE, np.inf, course.distance.array)
    prices = _central_prices(distance, pricing.matching.array)
    tolls = Tolls()
    tolls.course = course
    tolls.prices = int(prices.sum())
    tolls.potential = Ints.of(np.minimum((distance - prices).min(axis=1), UNREACHABLE))
    pushed = tolls.potential.array[course.slots.at.array.reshape(-1, 4)[:, _OPPOSITES]]
    tolls.toll = Ints.of((1 + _ahead(course, pushed) - pushed).ravel())
    start_slots = pricing.matching.array[: pricing.matcher.size]
    return tolls, tolls.prices + int(tolls.potential.array[start_slots].sum())


def _ahead(course: Course, table: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each square and direction, the table's entry for the next square in that direction."""
    steps = enumerate(course.board.steps.array)
    return np.stack([np.roll(table[:, direction], -step) for direction, step in steps], axis=1)


def _central_prices(
    distance: NDArray[np.float64], matching: NDArray[np.int32]
) -> NDArray[np.float64]:
    """Prices midway between the extremes that suit the matching, so that few pushes are free."""
    size = distance.shape[1]
    rows, prices = distance[matching[:size]], matching[size : 2 * size]
    gaps = np.minimum(rows - rows.diagonal()[:, None], prices - prices[:, None] + _WIDEST_MARGIN)
    for via in range(size):
        gaps = np.minimum(gaps, gaps[:, via, None] + gaps[via])
    central: NDArray[np.float64] = (gaps.sum(axis=0) - gaps.sum(axis=1)) // (2 * size)
    return central


@inlined
def toll_of(tolls: Tolls, box: int, direction: int) -> int:
    return tolls.toll[4 * box + direction]


@kernel
def toll_free_length(tolls: Tolls, boxes: Bits, player: int) -> int:
    """The pushes that a solution would take if it paid no tolls."""
    length = tolls.prices
    box = next_square(boxes, NONE)
    while box != NONE:
        length += tolls.potential[slot_facing(tolls.course.slots, box, player)]
        box = next_square(boxes, box)
    return length


@entry
def _match_start(pricing: _Pricing) -> None:
    board = pricing.matcher.course.board
    match_boxes(pricing.matcher, pricing.matching, board.boxes, board.player)
