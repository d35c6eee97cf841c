"""Telling a board from text, and turning its lines into plain XSB rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from levels.formats import run_length
from levels.limits import MAX_SIDE

MIN_ROWS = 3
_MAX_TYPOS = 2  # A line between walls with more foreign characters than this is a banner.
_TOO_LARGE = f"the board is larger than the limit of {MAX_SIDE}x{MAX_SIDE}"

_USUAL_SPELLING = str.maketrans("-_bBpP", "  $*@+")
_ROW = re.compile(r"[-_ #.$*@+bBpP0-9()|]*+(?<![0-9(])")
_WALLED = re.compile(r" *+#.*#")
_FOREIGN = re.compile(r"[^-_ #.$*@+bBpP\n]")
_OUTER_ROW = re.compile(r".*?[#*]|[-_ ]*+[.$@+][-_ .$@+]*+$|[-_ ]*+BB")
_PIECE = re.compile(r"[.$*@+bBpP]")
_WALL_OR_PLAYER = re.compile(r"[#@]")


class Board(NamedTuple):
    rows: tuple[str, ...]
    error: str | None = None


def could_be_row(line: str) -> bool:
    """Whether a line that is not blank could be part of a board, were its neighbours rows too."""
    if _ROW.fullmatch(line):
        return True
    return bool(_WALLED.fullmatch(line)) and _FOREIGN.subn("", line)[1] <= _MAX_TYPOS


def could_be_outer_row(line: str) -> bool:
    """Whether such a line could open or close a board: `12+` and `-----` could not."""
    return bool(_OUTER_ROW.match(line))


def find_board(lines: Sequence[str]) -> Board | None:
    """The board that a run of possible rows spells, or None if it is only lettering or a rule."""
    text = "\n".join(lines)
    if not (_PIECE.search(text) and _WALL_OR_PLAYER.search(text)):
        return None
    if len(lines) < MIN_ROWS and text.count("|") < 2 and not {"#", "@", "$"} <= set(text):
        return None
    if run_length.is_encoded(text) or "|" in text:
        try:
            lines = _expand(lines)
        except run_length.TooLongError:
            return Board(tuple(lines), _TOO_LARGE)
        except run_length.RunLengthError as error:
            return Board(tuple(lines), f"cannot read the board: {error}")
    return plain_board(lines)


def reads_as_one_board(lines: Sequence[str]) -> bool:
    return (
        all(map(could_be_row, lines))
        and find_board(lines) is not None
        and could_be_outer_row(lines[0])
        and could_be_outer_row(lines[-1])
    )


def plain_board(lines: Sequence[str]) -> Board:
    """Rows in the usual characters, cropped to the board's rectangle."""
    text = "\n".join(lines).translate(_USUAL_SPELLING)
    rows = "\n".join([row.rstrip() for row in text.split("\n")]).strip("\n").split("\n")
    indent = min([len(row) - len(row.lstrip(" ")) for row in rows if row], default=0)
    if indent:
        rows = [row[indent:] for row in rows]
    error = None
    if len(rows) > MAX_SIDE or max(map(len, rows)) > MAX_SIDE:
        error = _TOO_LARGE
    elif foreign := _FOREIGN.search(text):
        row = text.count("\n", 0, foreign.start()) + 1
        error = f"row {row} of the board has {foreign[0]!r}, which is no kind of square"
    elif len(rows) < MIN_ROWS:
        error = f"the board has fewer than {MIN_ROWS} rows"
    return Board(tuple(rows), error)


def _expand(lines: Sequence[str]) -> list[str]:
    room = (MAX_SIDE + 1) * (MAX_SIDE + 1)
    # Indentation comes off first, since on a line with several rows it would shift only one.
    indent = min(len(line) - len(line.lstrip(" ")) for line in lines)
    if len(lines) == 1 and " " in lines[0].lstrip(" "):
        indent = 0
    rows = []
    for line in lines:
        plain = run_length.expand(line[indent:], room)
        room -= len(plain)
        rows += plain.removesuffix("|").split("|")
    return rows
