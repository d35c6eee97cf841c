"""The portfolio, and its feature-space searches alone. Neither has switches."""

from dataclasses import dataclass

from solvers.diagnosis import SLOW_KERNELS
from solvers.settings import Settings

FESS_ROSTER = "solvers.fess.roster"


@dataclass(frozen=True, kw_only=True)
class AutoSettings(Settings):
    name = "auto"
    label = "Portfolio"
    implementation = "solvers.portfolio.search:PortfolioSearch"
    later_modules = (FESS_ROSTER, SLOW_KERNELS)


@dataclass(frozen=True, kw_only=True)
class FessSettings(AutoSettings):
    name = "fess"
    label = "FESS"
    implementation = "solvers.portfolio.search:FessSearch"
