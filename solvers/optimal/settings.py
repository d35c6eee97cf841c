"""What the optimal search minimises."""

from dataclasses import dataclass
from typing import ClassVar

from solvers.reports import Measure
from solvers.settings import Settings

GUIDED_LANE = "solvers.optimal.guided_lane"
DEEPENING_LANE = "solvers.optimal.deepening_lane"


@dataclass(frozen=True, kw_only=True)
class FewestPushes(Settings):
    name = "optimal"
    label = "Optimal"
    implementation = "solvers.optimal.search:OptimalSearch"
    later_modules: ClassVar[tuple[str, ...]] = (GUIDED_LANE, DEEPENING_LANE)

    @property
    def proves(self) -> Measure:
        return "pushes"


@dataclass(frozen=True, kw_only=True)
class FewestMoves(FewestPushes):
    later_modules = (DEEPENING_LANE,)

    @property
    def proves(self) -> Measure:
        return "moves"
