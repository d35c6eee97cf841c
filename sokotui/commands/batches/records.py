"""The solutions that came with a level."""

from collections.abc import Iterable
from contextlib import suppress

from levels import Level, Record, Replay, SokobanError, replay
from solvers import Measure


def shortest_win(level: Level, records: Iterable[Record], measure: Measure) -> Replay | None:
    """The best of the records that replay to a win."""
    played = []
    for record in records:
        with suppress(SokobanError):
            played.append(replay(level, record.moves))
    return min(
        (game for game in played if game.won),
        key=lambda game: (getattr(game, measure), game.moves + game.pushes),
        default=None,
    )
