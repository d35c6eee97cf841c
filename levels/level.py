"""The immutable level, and the squares and positions that it is played on."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from levels.errors import InvalidLevelError

_OPEN_SQUARE = re.compile("[^#]")
_BOX = re.compile("[$*]")
_GOAL = re.compile("[.*+]")
_PLAYER = re.compile("[@+]")
_PAR = re.compile(r"^par *: *([0-9]{1,9}) */ *([0-9]{1,9})$", re.IGNORECASE | re.MULTILINE)


class Position(NamedTuple):
    """Where the player and the boxes stand."""

    player: int
    boxes: frozenset[int]


class Score(NamedTuple):
    """The length of a solution, written moves first: `230/97`."""

    moves: int
    pushes: int

    def __str__(self) -> str:
        return f"{self.moves}/{self.pushes}"


@dataclass(frozen=True)
class Record:
    """A solution or saved game that came with a level, not yet replayed."""

    moves: str
    title: str = ""
    notes: str = ""
    undone: str = ""
    """The moves that a saved game can redo."""


@dataclass(frozen=True)
class Level:
    """A puzzle, as plain XSB rows with their credits.

    A square is an integer: see `square`. Only the player's region is played. Boxes and goals
    outside it stay in `rows` as decoration, and everything beyond the rectangle is wall.
    """

    rows: tuple[str, ...]
    title: str = ""
    author: str = ""
    notes: str = ""
    records: tuple[Record, ...] = ()
    line: int | None = field(default=None, compare=False)
    """Where the board starts in its file."""
    reading_error: str | None = None
    """Why the reader already knows that this is no Sokoban level."""
    file: str = field(default="", compare=False)
    """Which file the board is in, when its collection is a folder or an archive."""

    @property
    def par(self) -> Score | None:
        """The score to aim for, from a `Par: moves/pushes` note."""
        note = _PAR.search(self.notes)
        return Score(int(note[1]), int(note[2])) if note else None

    @property
    def remarks(self) -> str:
        """The notes to show a player: all but the par."""
        return _PAR.sub("", self.notes).strip()

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def board(self) -> str:
        return "\n".join(self.rows)

    @property
    def stride(self) -> int:
        """The distance between a square and the one below it; a spare column parts the rows."""
        return self.width + 1

    def square(self, x: int, y: int) -> int:
        return y * self.stride + x

    def coordinates(self, square: int) -> tuple[int, int]:
        y, x = divmod(square, self.stride)
        return x, y

    @cached_property
    def steps(self) -> dict[str, int]:
        """What each of `lurd` adds to a square."""
        return {"l": -1, "u": -self.stride, "r": 1, "d": self.stride}

    @cached_property
    def floor(self) -> frozenset[int]:
        """The squares that the player could reach if there were no boxes."""
        unreached = self._find(_OPEN_SQUARE)
        reached = sorted(self._find(_PLAYER))[:1]
        unreached.difference_update(reached)
        steps = self.steps.values()
        for square in reached:
            for step in steps:
                if square + step in unreached:
                    unreached.remove(square + step)
                    reached.append(square + step)
        return frozenset(reached)

    @cached_property
    def floor_mask(self) -> int:
        """`floor` as an integer with one bit for each square."""
        digits = bytearray(b"0" * (len(self._cells) or 1))
        one = ord("1")
        for square in self.floor:
            digits[square] = one
        return int(digits[::-1], 2)

    @cached_property
    def goals(self) -> frozenset[int]:
        return self.floor & self._find(_GOAL)

    @cached_property
    def start(self) -> Position:
        """The starting position. Raises `InvalidLevelError` if the level has an `error`."""
        if self.error:
            raise InvalidLevelError(self.error)
        return Position(self._find(_PLAYER).pop(), self._boxes)

    @cached_property
    def error(self) -> str | None:
        """Why this level cannot be played, with its line, or None."""
        cause = self.reading_error or self._broken_rule()
        if not cause:
            return None
        place = ", ".join(filter(None, (self.file, f"line {self.line}" if self.line else "")))
        return f"{place}: {cause}" if place else cause

    def at(self, position: Position) -> Level:
        """This level as it stands in `position`, without its move records."""
        cells = list(self._cells)
        for square in self.floor:
            piece = (
                "$*" if square in position.boxes else "@+" if square == position.player else " ."
            )
            cells[square] = piece[square in self.goals]
        starts = range(0, len(cells), self.stride)
        rows = ("".join(cells[start : start + self.width]).rstrip() for start in starts)
        # Keep the width, and with it the squares' numbers, when an open edge ends in floor.
        first, *others = rows
        if max(map(len, (first, *others))) < self.width:
            first = first.ljust(self.width)
        return replace(self, rows=(first, *others), records=())

    @cached_property
    def _cells(self) -> str:
        return "".join(row.ljust(self.width) + "#" for row in self.rows)

    @cached_property
    def _boxes(self) -> frozenset[int]:
        return self.floor & self._find(_BOX)

    def _find(self, kind: re.Pattern[str]) -> set[int]:
        return {match.start() for match in kind.finditer(self._cells)}

    def _broken_rule(self) -> str | None:
        players = len(self._find(_PLAYER))
        if players != 1:
            return f"the board has {players} players" if players else "the board has no player"
        boxes, goals = len(self._boxes), len(self.goals)
        if boxes != goals:
            return f"the player's area has {_count(boxes, 'box')} but {_count(goals, 'goal')}"
        return None if boxes else "the player's area has no boxes"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "es" if noun.endswith("x") else "s")
