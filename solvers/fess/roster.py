"""The feature-space strategies that `fess` and the portfolio run, and each one's share of time."""

from functools import partial

from solvers.fess.strategies import plan_and_pack, spread_and_approach
from solvers.fess.style import GREEDY_APPROACH
from solvers.portfolio.team import Strategy

STRATEGIES = (
    Strategy("plan and pack", 4, plan_and_pack),
    Strategy("spread and approach", 3, partial(spread_and_approach, near=GREEDY_APPROACH)),
    Strategy("plan and pack, clearing", 2, partial(plan_and_pack, tie=0)),
    Strategy("spread and return", 1, partial(spread_and_approach, pulls=True)),
)
