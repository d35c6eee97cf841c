"""Reading SOK, XSB and plain text, which differ only in where their titles stand."""

from dataclasses import replace
from itertools import pairwise

from levels.collection import Collection
from levels.errors import MalformedMovesError, SokobanError
from levels.formats import headings, notes
from levels.formats.blocks import BLANK, Block, Line, scan
from levels.formats.boards import Board
from levels.formats.moves import parse_record
from levels.level import Level, Record
from levels.limits import Allowance
from levels.rules import replay

_LONGEST_WORD = 12  # Lines such as `Dull` or `3D` spell moves, but longer ones are no accident.
_LONGEST_TITLE = 60  # A longer first line of a header is a sentence.


def read_sok(text: str, allowance: Allowance | None = None) -> Collection:
    allowance = allowance or Allowance()
    blocks = _demote_titles_that_spell_moves(scan(text, allowance), allowance)
    if len(blocks) == 1:
        return Collection(())
    layout = headings.detect_layout(blocks)

    # Each block claims its heading from the text before it; what is left there is notes.
    boards: list[tuple[Block, list[Line], list[tuple[Block, str]]]] = []
    for previous, block in pairwise(blocks):
        if isinstance(block.content, Board):
            titled = not boards or bool(boards[-1][1] or boards[-1][2])
            boards.append((block, headings.take_board_heading(previous, layout, titled), []))
        else:
            boards[-1][2].append((block, headings.take_record_title(previous, layout)))

    header = _read_header(blocks[0].after)
    other_game = notes.other_game(header.notes)
    levels = []
    for block, heading, record_blocks in boards:
        records = []
        for record_block, title in record_blocks:
            records.append(_read_record(record_block, title))
            allowance.spend(len(records[-1].moves) + len(records[-1].undone))
        levels.append(_read_level(block, heading, tuple(records), header.author, other_game))
    return replace(header, levels=tuple(levels))


def _demote_titles_that_spell_moves(blocks: list[Block], allowance: Allowance) -> list[Block]:
    """Turn a word above a board into text, unless it plays on the level before."""
    kept = blocks[:1]
    rows: tuple[str, ...] = ()
    for block, following in pairwise([*blocks[1:], Block(None, 0)]):
        if isinstance(block.content, Board):
            rows = () if block.content.error else block.content.rows
        elif (
            block.content
            and isinstance(following.content, Board)
            and len(word := "\n".join(block.content)) <= _LONGEST_WORD
            and len(block.content) == 1
            and headings.is_title_position(kept[-1].after, block.after)
            and not _plays(Level(rows), word, allowance)
        ):
            kept[-1].after += [Line(word), *block.after]
            continue
        kept.append(block)
    return kept


def _plays(level: Level, text: str, allowance: Allowance) -> bool:
    try:
        moves = parse_record(text).moves
    except MalformedMovesError:
        return False
    allowance.spend(len(moves))
    try:
        if moves.startswith("["):
            return True
        result = replay(level, moves)
    except SokobanError:
        return False
    return result.won or result.lurd == moves


def _read_header(lines: list[Line]) -> Collection:
    title = notes.take(lines, *notes.TITLE_KEYS)
    if title is None:
        title = _take_opening_line(lines)
    author = notes.take(lines, "author")
    if author is None and (copyright_line := notes.find(lines, "copyright")):
        author = notes.value_of(copyright_line)
    return Collection((), title, author or "", notes.join(lines))


def _take_opening_line(lines: list[Line]) -> str:
    """The header's first line, if it stands apart like a title."""
    for index, (line, following) in enumerate(pairwise([*lines, BLANK])):
        if line.text:
            apart = not following.text or notes.key_of(following)
            plain = not (line.verbatim or notes.key_of(line))
            if apart and plain and len(line.text) <= _LONGEST_TITLE:
                return lines.pop(index).text
            break
    return ""


def _read_level(
    block: Block,
    heading: list[Line],
    records: tuple[Record, ...],
    collection_author: str,
    other_game: str | None,
) -> Level:
    assert isinstance(block.content, Board)
    named = notes.find(block.after, "title")
    title_line = headings.take_title(heading, [] if named else block.after)
    lines = heading + block.after
    title = notes.take(lines, "title") or title_line
    author = notes.take(lines, "author") or collection_author
    text = notes.join(lines)
    error = other_game or notes.other_game(text) or block.content.error
    return Level(block.content.rows, title, author, text, records, block.line, error)


def _read_record(block: Block, title: str) -> Record:
    assert isinstance(block.content, list)
    written = "".join(block.content)
    try:
        record = parse_record(written)
    except MalformedMovesError:
        record = Record(written.replace(" ", ""))  # Replaying it will name the fault.
    return Record(record.moves, title, notes.join(block.after), record.undone)
