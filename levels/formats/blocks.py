"""The first pass over a text file: boards, move records, and the lines of text between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from levels.formats.boards import Board, could_be_outer_row, could_be_row, find_board
from levels.limits import Allowance

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*+m")
_QUOTED_ROW = re.compile(r"^[ \t]*+>[> \t]*+[-_0-9]*+#[-_ #.$*@+0-9()|]*+$", re.MULTILINE)
_QUOTE = re.compile(r"^(?:[ \t]*+>)++", re.MULTILINE)
_COMMENT_MARK = re.compile(r"^[ ;]*+comment([-_ ]?end)? *+: *+$", re.IGNORECASE | re.MULTILINE)
_MOVES = r"(?=.*?(?:[lurdLURD]|\[\]))[lurdLURD0-9()\[\]{}* ]++"
_MOVE_LINE = re.compile(_MOVES)
_LABELLED_MOVES = re.compile(rf" *+((?i:solution)[^:]{{0,40}}):({_MOVES})")


class Line(NamedTuple):
    """A line of text, without its indentation or comment sign."""

    text: str
    commented: bool = False
    verbatim: bool = False
    """Inside a `Comment:` block, where nothing is a title or a property."""


BLANK = Line("")


@dataclass(slots=True)
class Block:
    """A board or a move record's lines, with the text up to the next block."""

    content: Board | list[str] | None
    """None for the start of the file."""
    line: int
    after: list[Line] = field(default_factory=list)


def scan(text: str, allowance: Allowance) -> list[Block]:
    """Split a file into blocks, the first of which holds only the header."""
    blocks = [Block(None, 0)]
    number = 1
    for part, verbatim in _split_comment_blocks(_clean(text)):
        lines = [line.rstrip() for line in part.split("\n")]
        if verbatim:
            blocks[-1].after += [
                Line(line.strip(), verbatim=True) for line in lines if not is_comment_mark(line)
            ]
        else:
            _scan_lines(lines, number, blocks, allowance)
        number += len(lines)
    return blocks


def is_comment_mark(line: str) -> bool:
    return bool(_COMMENT_MARK.match(line))


def is_plain_text(line: str) -> bool:
    """Whether a line would be read back as the same text, wherever it stood."""
    return not (
        line.startswith((";", "::", ">"))
        or could_be_row(line)
        or _MOVE_LINE.fullmatch(line)
        or _LABELLED_MOVES.fullmatch(line)
        or is_comment_mark(line)
    )


def _clean(text: str) -> str:
    for odd, usual in ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\xa0", " "):
        text = text.replace(odd, usual)
    text = _COLOUR_CODE.sub("", text).replace("\ufeff", "").rstrip("\x1a\0")
    if ">" in text and _QUOTED_ROW.search(text):
        text = _QUOTE.sub("", text)
    return text.replace("\t", " " * 8)


def _split_comment_blocks(text: str) -> Iterator[tuple[str, bool]]:
    """Runs of whole lines, and whether each is a closed `Comment:` block."""
    done, opening = 0, None
    for mark in _COMMENT_MARK.finditer(text):
        if not mark[1]:
            opening = mark.start()
        elif opening is not None:
            if opening > done:
                yield text[done : opening - 1], False
            yield text[opening : mark.end()], True
            done, opening = mark.end() + 1, None
    yield text[done:], False


def _scan_lines(lines: list[str], number: int, blocks: list[Block], allowance: Allowance) -> None:
    for possible_rows, group in groupby(lines, lambda line: line != "" and could_be_row(line)):
        run = list(group)
        board = None
        first, end = 0, len(run)
        if possible_rows:
            while first < end and not could_be_outer_row(run[first]):
                first += 1
            while first < end and not could_be_outer_row(run[end - 1]):
                end -= 1
            board = find_board(run[first:end])
        if board:
            allowance.spend(sum(map(len, board.rows)))
            _add_text(run[:first], number, blocks)
            blocks.append(Block(board, number + first))
            _add_text(run[end:], number + end, blocks)
        else:
            _add_text(run, number, blocks)
        number += len(run)


def _add_text(lines: list[str], first_number: int, blocks: list[Block]) -> None:
    for number, line in enumerate(lines, first_number):
        last = blocks[-1]
        text = line.lstrip()
        if not text:
            last.after.append(BLANK)
        elif text.startswith("::") or is_comment_mark(text):
            continue
        elif text.startswith(";"):
            last.after.append(Line(text[1:].lstrip(), commented=True))
        elif last.content and _MOVE_LINE.fullmatch(text):
            text = _take_wrapped_count(last) + text
            if isinstance(last.content, list) and not last.after:
                last.content.append(text)
            else:
                blocks.append(Block([text], number))
        elif last.content and (labelled := _LABELLED_MOVES.fullmatch(text)):
            last.after += [BLANK, Line(labelled[1].strip())]
            blocks.append(Block([labelled[2]], number))
        else:
            last.after.append(Line(text))


def _take_wrapped_count(block: Block) -> str:
    """Digits on their own line above moves: a title if they stand apart, or else a count."""
    *earlier, line = block.after[-2:] or [BLANK]
    apart = earlier == [BLANK] if earlier else not isinstance(block.content, list)
    if apart or line != Line(line.text) or not (line.text.isascii() and line.text.isdigit()):
        return ""
    return block.after.pop().text
