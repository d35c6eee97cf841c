"""Writing SOK that reads back as the same collection."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from levels.collection import Collection
from levels.formats import headings, notes
from levels.formats.blocks import Line, is_comment_mark, is_plain_text
from levels.formats.boards import reads_as_one_board
from levels.level import Level, Record

_MOVES_PER_LINE = 70
_LINE_BREAK = re.compile(r"\r\n?|\n")
_WRAPPABLE = re.compile(r"[lurdLURD]*\*?[lurdLURD]*")
_PLACEHOLDER = ("###", "#@#", "###")  # Keeps the number of a level too broken to read back.
_NO_TITLE = ";"  # An empty title line, which keeps the note above it from being taken for one.


def to_sok(levels: Iterable[Level]) -> str:
    """A collection, or any levels, as SOK text with their credits, notes and move records."""
    collection = levels if isinstance(levels, Collection) else Collection(tuple(levels))
    paragraphs = [list(_header(collection))]
    after_text = bool(paragraphs[0])
    for level in map(_writable, collection):
        below = list(_below_board(level, collection.author))
        if _fits_title_line(level.title):
            paragraphs.append([level.title])
        elif after_text:
            paragraphs.append([_NO_TITLE])
        paragraphs.append([*level.rows, *below])
        paragraphs += [list(_record(record)) for record in level.records]
        after_text = bool(below or level.records)
    return "\n".join("\n".join(lines) + "\n" for lines in paragraphs if lines)


def _writable(level: Level) -> Level:
    rows = tuple([row.rstrip() or "-" for row in level.rows])
    if level.error and not reads_as_one_board(rows):
        notes = "\n".join(filter(None, (f"Invalid: {level.error}", level.board, level.notes)))
        return replace(level, rows=_PLACEHOLDER, notes=notes)
    return level if rows == level.rows else replace(level, rows=rows)


def _header(collection: Collection) -> Iterator[str]:
    if collection.title or collection.notes:
        yield _property("Collection", collection.title)
    if collection.author or "copyright" in collection.notes.lower():
        yield _property("Author", collection.author)
    yield from _notes(collection.notes)


def _below_board(level: Level, collection_author: str) -> Iterator[str]:
    if level.title and not _fits_title_line(level.title):
        yield _property("Title", level.title)
    if level.author and level.author != collection_author:
        yield _property("Author", level.author)
    yield from _notes(level.notes)


def _record(record: Record) -> Iterator[str]:
    title = _one_line(record.title)
    if notes.key_of(Line(title)):
        title = title.replace(":", "")  # As a property, it would describe the level instead.
    yield title if title and is_plain_text(title) else f"; {title}".rstrip()
    moves = f"{record.moves}*{record.undone}" if record.undone else record.moves
    width = _MOVES_PER_LINE if _WRAPPABLE.fullmatch(moves) else len(moves)
    for start in range(0, len(moves), width):
        yield moves[start : start + width]
    yield from _notes(record.notes)


def _notes(text: str) -> list[str]:
    """Notes as they are, or in a comment block if a line could be taken for something else."""
    if not text:
        return []
    lines = [line.strip() for line in _LINE_BREAK.split(text) if not is_comment_mark(line)]
    if all(not line or _is_only_a_note(line) for line in lines):
        return lines
    return ["Comment:", *lines, "Comment-End:"]


def _is_only_a_note(line: str) -> bool:
    return is_plain_text(line) and notes.key_of(Line(line)) not in (*notes.TITLE_KEYS, "author")


def _fits_title_line(title: str) -> bool:
    return (
        title != ""
        and title == _one_line(title)
        and is_plain_text(title)
        and headings.is_read_as_written(title)
    )


def _property(key: str, value: str) -> str:
    return f"{key}: {_one_line(value)}".rstrip()


def _one_line(text: str) -> str:
    return _LINE_BREAK.sub(" ", text).strip()
