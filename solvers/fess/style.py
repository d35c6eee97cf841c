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
    """With none, moves have no weight, and each cell is searched greedily."""
    novelty: bool = False
    """Whether a move that is new to its cell is free, and any other waits a while longer."""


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
    order=(REGIONS, LOOPS, STRAYS, DISTANCE), cell=(REGIONS, LOOPS), advisors=(ANY_FEATURE,)
)
APPROACH = Style(
    order=(REGIONS, PROGRESS, DISTANCE), cell=(REGIONS, PROGRESS), advisors=(ANY_FEATURE,)
)
GREEDY_SPREAD = Style(order=(REGIONS, STRAYS, DISTANCE), cell=(REGIONS, STRAYS), advisors=())
PLACING_APPROACH = Style(
    order=(PROGRESS, REGIONS, DISTANCE),
    cell=(PROGRESS, REGIONS),
    advisors=(PROGRESS, REGIONS, EXPLORER),
)
GREEDY_APPROACH = APPROACH._replace(advisors=())
GREEDY_PLACING = PLACING_APPROACH._replace(advisors=())
GREEDY_PACK = PACK._replace(advisors=())


def with_novelty(style: Style) -> Style:
    return style._replace(novelty=True)
