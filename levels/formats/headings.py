"""Which lines between two blocks belong to the next one. Files lay their titles out four ways."""

import re
from enum import Enum, auto

from levels.formats import notes
from levels.formats.blocks import BLANK, Block, Line
from levels.formats.boards import Board

_NUMBERED = re.compile(r"(?:level|puzzle|maze)? *#?[0-9]+\.?(?: +'(.*)')?", re.IGNORECASE)
_QUOTED_NAME = re.compile(r"'(.*)'")
_RECORD_LABEL = re.compile(r"(best )?solution|snapshot|save ?game", re.IGNORECASE)


class Layout(Enum):
    TITLE_LINE_BEFORE = auto()
    COMMENT_AFTER = auto()
    PROPERTIES_BEFORE = auto()


def detect_layout(blocks: list[Block]) -> Layout:
    """Judge by the first and last boards, where a title can belong to only one level."""
    places = [index for index, block in enumerate(blocks) if isinstance(block.content, Board)]
    header, first, last = blocks[0].after, blocks[places[0]].after, blocks[places[-1]].after
    if _comment_touches_board(first) and _comment_touches_board(last):
        opening = header[slice(*_last_paragraph(header))]
        titled_already = bool(opening) and (
            _NUMBERED.fullmatch(opening[-1].text) or (len(places) == 1 and header[-1] != BLANK)
        )
        if not titled_already and _last_paragraph(first)[0] == 0:
            return Layout.COMMENT_AFTER
    if len(places) > 1 and not notes.find(last, "title"):
        before_last = blocks[places[-1] - 1].after
        start, end = _last_paragraph(before_last)
        if start and end == len(before_last) and notes.find(before_last[start:], "title"):
            return Layout.PROPERTIES_BEFORE
    return Layout.TITLE_LINE_BEFORE


def take_board_heading(previous: Block, layout: Layout, previous_titled: bool) -> list[Line]:
    """Remove and return the lines that introduce the board after `previous`."""
    lines = previous.after
    start, end = _last_paragraph(lines)
    paragraph = lines[start:end]
    in_header = previous.content is None
    if not paragraph or paragraph[-1].verbatim:
        return []
    if layout is Layout.COMMENT_AFTER and start == 0:
        return []
    if layout is Layout.COMMENT_AFTER and in_header:
        return []
    if start == 0 and not previous_titled and end < len(lines) and _comment_touches_board(lines):
        return []
    if layout is Layout.PROPERTIES_BEFORE and end == len(lines) and notes.find(paragraph, "title"):
        return _cut(lines, start, end)
    if (number := _last_number(paragraph)) is not None:
        return _cut(lines, start + number, end)
    if start and not in_header and all(line.commented for line in paragraph):
        return _cut(lines, start, end)
    if len(paragraph) == 1 and not notes.key_of(paragraph[0]):
        return _cut(lines, start, end)
    return []


def take_record_title(previous: Block, layout: Layout) -> str:
    """Remove and return the title of the move record after `previous`."""
    lines = previous.after
    start, end = _last_paragraph(lines)
    if start == end or lines[end - 1].verbatim or notes.key_of(lines[end - 1]):
        return ""
    alone = end - start == 1 and not (layout is Layout.COMMENT_AFTER and start == 0)
    if alone or _RECORD_LABEL.match(lines[end - 1].text):
        return _cut(lines, end - 1, end)[0].text
    return ""


def take_title(heading: list[Line], after: list[Line]) -> str:
    """Remove and return a board's title line: its heading's first, or a comment right below it."""
    lines = heading or (after if _comment_touches_board(after) else [])
    if not lines or notes.key_of(lines[0]):
        return ""
    title = lines.pop(0).text
    if numbered := _NUMBERED.fullmatch(title):
        if numbered[1]:
            return numbered[1].strip()
        if lines and (name := _QUOTED_NAME.fullmatch(lines[0].text)):
            del lines[0]
            return name[1].strip()
    return title


def is_title_position(before: list[Line], after: list[Line]) -> bool:
    """Whether a line with this text around it would be the title of a board that follows."""
    return all(line == BLANK for line in after) and (not before or before[-1] == BLANK)


def is_read_as_written(title: str) -> bool:
    """Whether a title line would give this very title."""
    return take_title([Line(title)], []) == title


def _comment_touches_board(after: list[Line]) -> bool:
    return bool(after) and after[0].commented and not _RECORD_LABEL.match(after[0].text)


def _last_paragraph(lines: list[Line]) -> tuple[int, int]:
    end = len(lines)
    while end and lines[end - 1] == BLANK:
        end -= 1
    start = end
    while start and lines[start - 1] != BLANK:
        start -= 1
    return start, end


def _last_number(paragraph: list[Line]) -> int | None:
    """Where a serial number stands that only a name, comments or properties follow."""
    for index in reversed(range(len(paragraph))):
        line = paragraph[index]
        if line.verbatim:
            break
        if _NUMBERED.fullmatch(line.text):
            return index
        if not (line.commented or notes.key_of(line) or _QUOTED_NAME.fullmatch(line.text)):
            break
    return None


def _cut(lines: list[Line], start: int, end: int) -> list[Line]:
    taken = lines[start:end]
    del lines[start:]
    return taken
