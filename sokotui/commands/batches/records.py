"""The solutions that came with a level."""

from levels import Level, Replay, replay, solutions
from solvers import Measure


def shortest_win(level: Level, measure: Measure) -> Replay | None:
    """The best of the level's records that replay to a win."""
    return min(
        (replay(level, moves) for moves in solutions(level)),
        key=lambda game: (getattr(game, measure), game.moves + game.pushes),
        default=None,
    )
