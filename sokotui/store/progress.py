"""What is remembered about each board."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Self

from levels import Level, Position, Score, SokobanError, home, replay
from levels.formats.boards import plain_board
from sokotui.store.database import Database
from sokotui.store.plans import rest_of

_PLANS_PER_BOARD = 32  # Every look-up replays them all.
_KEEP_BETTER = """INSERT INTO solutions VALUES (?, ?, '{0}', ?, ?, ?)
    ON CONFLICT (board, credit, measure) DO UPDATE
    SET moves = excluded.moves, pushes = excluded.pushes, lurd = excluded.lurd
    WHERE (excluded.{0}, excluded.{1}) < ({0}, {1})"""


class Credit(StrEnum):
    """Whose solution it is. Each keeps its own bests."""

    OWN = "own"
    ASSISTED = "assisted"
    SOLVER = "solver"

    @property
    def label(self) -> str:
        return {"own": "Your best", "assisted": "With help", "solver": "Solver"}[self]


class Bests(NamedTuple):
    """The fewest moves and the fewest pushes, each with the other as its tie-break."""

    by_moves: Score
    by_pushes: Score


class SavedGame(NamedTuple):
    moves: str
    """The whole line, with the moves that can be redone."""
    cursor: int
    """How many of them are played."""
    assisted: bool = False


class Place(NamedTuple):
    source: str
    """A `Collection.source`."""
    number: int
    """The level, counting from 1."""


def board_key(level: Level) -> str:
    """A board's identity, whatever its file, title, padding or spelling of floor."""
    board = "\n".join(plain_board(level.rows).rows)
    return hashlib.sha256(board.encode(errors="replace")).hexdigest()[:32]


def is_solved(bests: Mapping[Credit, Bests]) -> bool:
    """Whether the player has won a level, with or without help."""
    return Credit.OWN in bests or Credit.ASSISTED in bests


class Store:
    """The player's progress, usable from any thread. Every change is saved at once.

    Trouble with the file never raises: the store carries on in memory, and leaves a line for
    the player in `take_notices`.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path or home() / "progress.sqlite3")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @property
    def is_saving(self) -> bool:
        """Whether every change so far has reached the file."""
        return self._database.is_saving

    def take_notices(self) -> list[str]:
        """What the player has yet to be told. Each notice comes once."""
        return self._database.take_notices()

    def record_win(self, level: Level, moves: str, credit: Credit) -> bool:
        """Keep a solution from the level's start if it is a new best, and say whether it is."""
        result = replay(level, moves)
        if not result.won:
            raise ValueError("these moves do not win")
        before = self.bests(level).get(credit)
        values = board_key(level), credit.value, result.moves, result.pushes, result.lurd
        self._database.write(
            values,
            (_KEEP_BETTER.format("moves", "pushes"), values),
            (_KEEP_BETTER.format("pushes", "moves"), values),
        )
        return self.bests(level).get(credit) != before

    def bests(self, level: Level) -> dict[Credit, Bests]:
        """The best scores of each credit that has solved the level."""
        key = board_key(level)
        return self._read_bests("AND m.board = ?", key).get(key, {})

    def all_bests(self) -> dict[str, dict[Credit, Bests]]:
        """`bests` of every solved board, by `board_key`."""
        return self._read_bests("")

    def solutions(self, level: Level, credit: Credit) -> list[str]:
        """The LURD of the best by moves, then of the best by pushes if that is another."""
        rows = self._database.read(
            "SELECT lurd FROM solutions WHERE board = ? AND credit = ? ORDER BY measure",
            (str,),
            board_key(level),
            credit.value,
        )
        return [lurd for (lurd,) in dict.fromkeys(rows) if _wins(level, lurd, level.start)]

    def save_game(self, level: Level, game: SavedGame) -> None:
        """Replace the level's game in progress. One with no moves just clears it."""
        key = board_key(level)
        values = key, game.cursor, game.assisted, game.moves
        self._database.write(
            ("game", key),
            ("REPLACE INTO games VALUES (?, ?, ?, ?)", values)
            if game.moves
            else ("DELETE FROM games WHERE board = ?", (key,)),
        )

    def saved_game(self, level: Level) -> SavedGame | None:
        """The level's game in progress, whose moves are all legal."""
        query = "SELECT lurd, cursor, assisted FROM games WHERE board = ?"
        for lurd, cursor, assisted in self._database.read(query, (str, int, int), board_key(level)):
            with suppress(SokobanError):
                return SavedGame(replay(level, lurd).lurd, cursor, bool(assisted))
        return None

    def save_place(self, place: Place) -> None:
        values = os.fsencode(place.source), place.number
        self._database.write(("place", place.source), ("REPLACE INTO places VALUES (?, ?)", values))

    def last_place(self, source: str | None = None) -> Place | None:
        """Where the player left off, in one collection or in any."""
        rows = self._database.read(
            "SELECT source, number FROM places WHERE source = coalesce(?, source) "
            "ORDER BY rowid DESC LIMIT 1",
            (bytes, int),
            None if source is None else os.fsencode(source),
        )
        return Place(os.fsdecode(rows[0][0]), rows[0][1]) if rows else None

    def save_plan(self, level: Level, position: Position, moves: str) -> None:
        """Remember moves that win from `position`, for `plan` to find."""
        result = replay(level, moves, position)
        if not result.won:
            raise ValueError("these moves do not win")
        key = board_key(level)
        values = key, level.at(position).board, result.lurd
        self._database.write(
            values,
            ("DELETE FROM plans WHERE (board, rows, lurd) = (?, ?, ?)", values),
            ("INSERT INTO plans VALUES (?, ?, ?)", values),
            (
                "DELETE FROM plans WHERE rowid IN (SELECT rowid FROM plans WHERE board = ? "
                "ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (key, _PLANS_PER_BOARD),
            ),
        )

    def plan(self, level: Level, position: Position) -> str | None:
        """Replayed moves that win from `position`, if it lies along a saved plan or solution.

        The answer has the fewest pushes known, so playing one push and asking again never loops.
        """
        rests = [
            replay(level, rest, position)
            for start, lurd in self._known_plans(level)
            if (rest := rest_of(level, start, lurd, position))
        ]
        return min(rests, key=lambda rest: (rest.pushes, rest.moves)).lurd if rests else None

    def _known_plans(self, level: Level) -> Iterator[tuple[Position, str]]:
        for credit in Credit:
            yield from ((level.start, lurd) for lurd in self.solutions(level, credit))
        query = "SELECT rows, lurd FROM plans WHERE board = ?"
        for rows, lurd in self._database.read(query, (str, str), board_key(level)):
            then = Level(tuple(rows.split("\n")))
            if not then.error and then.floor == level.floor and _wins(level, lurd, then.start):
                yield then.start, lurd

    def _read_bests(self, condition: str, *parameters: str) -> dict[str, dict[Credit, Bests]]:
        rows = self._database.read(
            "SELECT board, credit, m.moves, m.pushes, p.moves, p.pushes "
            "FROM solutions m JOIN solutions p USING (board, credit) "
            "WHERE m.measure = 'moves' AND p.measure = 'pushes' "
            f"AND credit IN ('own', 'assisted', 'solver') {condition}",
            (str, str, int, int, int, int),
            *parameters,
        )
        bests: dict[str, dict[Credit, Bests]] = {}
        for board, credit, *scores in rows:
            pair = Bests(Score(*scores[:2]), Score(*scores[2:]))
            bests.setdefault(board, {})[Credit(credit)] = pair
        return bests


def _wins(level: Level, lurd: str, start: Position) -> bool:
    try:
        result = replay(level, lurd, start)
    except SokobanError:
        return False
    return result.won and result.lurd == lurd
