"""The feature-space strategies that `fess` and the portfolio run, and each one's share of time.

They are chosen to fail on different levels, more than for how many each solves alone.
"""

from functools import partial

from solvers.fess.strategies import close_in, head_straight, plan_and_pack, spread_and_approach
from solvers.fess.style import (
    APPROACH,
    GREEDY_APPROACH,
    GREEDY_SPREAD,
    PACK,
    PLACING_APPROACH,
    SPREAD,
    with_novelty,
)
from solvers.portfolio.team import Strategy

_pack = partial(plan_and_pack, style=PACK, farthest_first=True, clears=False)
_approach = partial(spread_and_approach, pulls=False, spread=with_novelty(SPREAD))
_GREEDILY = with_novelty(GREEDY_APPROACH)

STRATEGIES = (
    # Where a plan works at all it mostly works at once, hence its head start.
    Strategy("pack", 1, _pack, head_start=12),
    Strategy(
        "approach", 3, partial(_approach, spread=with_novelty(GREEDY_SPREAD), approach=_GREEDILY)
    ),
    Strategy("pack with novelty", 2, partial(_pack, style=with_novelty(PACK))),
    Strategy("return", 2, partial(_approach, pulls=True, approach=with_novelty(APPROACH))),
    Strategy("place", 2, partial(_approach, approach=with_novelty(PLACING_APPROACH))),
    Strategy("pack and clear", 1, partial(_pack, farthest_first=False, clears=True)),
    Strategy("close in", 2, partial(close_in, spread=with_novelty(SPREAD), approach=_GREEDILY)),
    Strategy("approach plainly", 1, partial(_approach, spread=SPREAD, approach=GREEDY_APPROACH)),
    Strategy("head for the goals", 1, partial(head_straight, pulls=False, style=_GREEDILY)),
    Strategy("head for the start", 1, partial(head_straight, pulls=True, style=_GREEDILY)),
)
