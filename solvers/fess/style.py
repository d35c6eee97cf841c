"""How a feature-space search ranks positions, sorts them into cells and takes advice."""

from typing import NamedTuple

from solvers.fess.features import (
    ANY_FEATURE,
    DISTANCE,
    EXPLORER,
    HOTSPOTS,
    LOOPS,
    OPENER,
    PROGRESS,
    REGIONS,
    STRAYS,
)


class Style(NamedTuple):
    order: tuple[int, ...]
    """The features that make one position better than another, the weightiest first."""
    cell: tuple[int, ...]
    advisors: tuple[int, ...]
    is_weighted: bool = True
    """If not, each cell is searched greedily, and advice counts for nothing."""
    skips_visited: bool = False
    """Whether an advisor whose move has been tried already names its next best."""


PLAN = Style(
    order=(PROGRESS, REGIONS, STRAYS, LOOPS, DISTANCE),
    cell=(PROGRESS, REGIONS, STRAYS, LOOPS),
    advisors=(PROGRESS, REGIONS, LOOPS, STRAYS, EXPLORER),
)
PACK = Style(
    order=(PROGRESS, REGIONS, LOOPS, STRAYS, HOTSPOTS, DISTANCE),
    cell=(PROGRESS, REGIONS, STRAYS),
    advisors=(PROGRESS, REGIONS, LOOPS, HOTSPOTS, STRAYS, EXPLORER, OPENER),
)
SPREAD = Style(
    order=(REGIONS, LOOPS, STRAYS, DISTANCE),
    cell=(REGIONS, LOOPS),
    advisors=(ANY_FEATURE,),
    skips_visited=True,
)
APPROACH = Style(
    order=(REGIONS, PROGRESS, DISTANCE),
    cell=(REGIONS, PROGRESS),
    advisors=(ANY_FEATURE,),
    skips_visited=True,
)
GREEDY_APPROACH = APPROACH._replace(is_weighted=False, advisors=())
