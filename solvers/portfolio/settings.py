"""The portfolio, and its feature-space searches alone. Neither has switches."""

from dataclasses import dataclass
from typing import ClassVar

from solvers.diagnosis import SLOW_KERNELS
from solvers.settings import Settings


@dataclass(frozen=True, kw_only=True)
class AutoSettings(Settings):
    name = "auto"
    label = "Portfolio"
    implementation = "solvers.portfolio.search:PortfolioSearch"
    roster: ClassVar[str] = "solvers.portfolio.roster"
    """The module whose `STRATEGIES` take on a hard level."""
    later_modules = (roster, SLOW_KERNELS)


@dataclass(frozen=True, kw_only=True)
class FessSettings(AutoSettings):
    name = "fess"
    label = "FESS"
    implementation = "solvers.portfolio.search:FessSearch"
    roster = "solvers.fess.roster"
    later_modules = (roster, SLOW_KERNELS)
