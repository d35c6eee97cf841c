"""The strategies that join the greedy searches on a hard level."""

from functools import partial

from solvers.fess.roster import STRATEGIES as FESS_STRATEGIES
from solvers.greedy.strategy import search_greedily
from solvers.mcts.strategy import roll_out
from solvers.portfolio.team import Strategy

STRATEGIES = (
    *FESS_STRATEGIES,
    Strategy("novel pulls", 1, partial(search_greedily, pulls=True, novelty=True)),
    Strategy("rollouts", 1, roll_out),
)
