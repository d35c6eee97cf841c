"""Which vicinity searches the optimiser runs, as they widen."""

from typing import NamedTuple

from solvers.reports import Measure

FIRST_WIDTH = 4
WIDENING = 4
_NARROWING_BITS = 3
"""Each further box that deviates divides a cell's quota by 8."""
_DECISIVE = 2**24
"""More moves than any stretch has, so that a measure with this weight comes first."""
_LOOSE_WIDTH = 1024
"""Only small levels and long runs get this wide. Beyond it the slack grows too, towards a proof."""
_UNLIMITED = 2**31 - 1


class Sweep(NamedTuple):
    """One search along the whole route."""

    push_cost: int
    move_cost: int
    width: int
    slack: int
    narrowing_bits: int = _NARROWING_BITS

    def quotas(self, boxes: int) -> list[int]:
        """By deviation. The route's own arrangements are always admitted."""
        quotas = (self.width >> self.narrowing_bits * extra for extra in range(boxes + 1))
        return [_UNLIMITED, *(min(quota, _UNLIMITED) for quota in quotas)]


def round_of(measure: Measure, width: int) -> list[Sweep]:
    """The last sweep goes by `measure` itself.

    The others weigh things differently. That may make the route worse for a while, and so lets it
    out of a rut.
    """
    loosening = 2 * (width // _LOOSE_WIDTH).bit_length() ** 2
    if measure == "pushes":
        return [Sweep(_DECISIVE, 1, width, loosening)]
    return [Sweep(1, _DECISIVE, width, 2 + loosening)]
