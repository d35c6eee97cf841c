"""`Key: value` properties among the notes of a collection, a level or a record."""

import re
from collections.abc import Iterable

from levels.formats.blocks import Line

TITLE_KEYS = ("collection", "set", "title")
_KNOWN_KEYS = (
    *TITLE_KEYS,
    *("author", "copyright", "e-?mail", "homepage", "web ?site", "url", "description"),
    *("date", "date created", "date of last change", "comment", "id", "difficulty", "time"),
    *("view", "game", "puzzle type", "par", "solver", "optimizer", "optimality"),
    *("boxorder", "goalorder"),
)
_PROPERTY = re.compile(rf"({'|'.join(_KNOWN_KEYS)}) *:(.*)", re.IGNORECASE)
_OTHER_GAME = re.compile(
    r"^(?:game|puzzle type) *: *(hexoban|trioban|octoban|multiban)", re.IGNORECASE | re.MULTILINE
)


def key_of(line: Line) -> str | None:
    """The lower-case key, if the line is a known property."""
    match = None if line.verbatim else _PROPERTY.match(line.text)
    return match[1].lower() if match else None


def find(lines: list[Line], *keys: str) -> Line | None:
    """The first line that has the most preferred of `keys`."""
    present = [key_of(line) for line in lines]
    return next((lines[present.index(key)] for key in keys if key in present), None)


def value_of(line: Line) -> str:
    return line.text.partition(":")[2].strip()


def take(lines: list[Line], *keys: str) -> str | None:
    """Remove the line that `find` gives, and return its value."""
    line = find(lines, *keys) if lines else None
    if line is None:
        return None
    lines.remove(line)
    return value_of(line)


def join(lines: Iterable[Line]) -> str:
    return "\n".join([line.text for line in lines]).strip()


def other_game(notes: str) -> str | None:
    """Why a board with these notes is not Sokoban, if they name another game."""
    game = _OTHER_GAME.search(notes)
    return f"this is a {game[1].title()} level, not a Sokoban one" if game else None
