"""Reading levels from files, folders, zip archives and streams."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, NamedTuple

from levels.collection import Collection
from levels.errors import SourceError
from levels.formats.reader import TOO_LARGE, parse_bytes
from levels.level import Level
from levels.limits import MAX_BYTES

_LEVEL_SUFFIX = re.compile(r"(\.(sok|xsb|txt|slc|xml|zip|[0-9]+))?", re.IGNORECASE)
_ZIP_SIGNATURE = b"PK\x03\x04"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Part(NamedTuple):
    """One file's levels, and its path within the folder or archive."""

    path: PurePath
    collection: Collection


def could_hold_levels(path: PurePath) -> bool:
    """Whether a file is worth opening when a whole folder or archive is read."""
    return not path.name.startswith(".") and bool(_LEVEL_SUFFIX.fullmatch(path.suffix))


def read_path(path: Path) -> list[Part]:
    """Every file at `path` that holds levels, in natural order."""
    try:
        if path.is_dir():
            return list(_read_folder(path))
        return _read_file(path, PurePath(path.name))
    except OSError as error:
        raise SourceError(_describe(error)) from None


def read_stream(stream: IO[bytes], path: PurePath) -> list[Part]:
    content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise SourceError(TOO_LARGE)
    if content.startswith(_ZIP_SIGNATURE):
        return _read_archive(content)
    collection = parse_bytes(content)
    return [Part(path, collection)] if collection else []


def merge(parts: list[Part], title: str) -> Collection:
    """One collection from several files. Each file's credits stay with its levels."""
    if len(parts) == 1:
        only = parts[0].collection
        return replace(only, title=only.title or title)
    levels = []
    for path, collection in parts:
        for number, level in enumerate(collection):
            notes = [collection.notes if number == 0 else "", level.notes]
            alone = (collection.title or path.stem) if len(collection) == 1 else ""
            levels.append(
                replace(
                    level,
                    title=level.title or alone,
                    notes="\n".join(filter(None, notes)),
                    file=str(path),
                )
            )
    authors = {level.author for level in levels}
    return Collection(tuple(levels), title, authors.pop() if len(authors) == 1 else "")


def natural_order(name: object) -> list[tuple[int, str]]:
    """A sort key that puts `level2` before `level10`."""
    pieces = re.split("([0-9]+)", str(name).casefold())
    return [
        (len(piece.lstrip("0")), piece.lstrip("0")) if index % 2 else (0, piece)
        for index, piece in enumerate(pieces)
    ]


def _read_file(path: Path, shown: PurePath) -> list[Part]:
    if path.stat().st_size > MAX_BYTES:
        raise SourceError(TOO_LARGE)
    with path.open("rb") as stream:
        return read_stream(stream, shown)


def _read_folder(folder: Path) -> Iterator[Part]:
    os.scandir(folder).close()  # A walk would pass over an unreadable folder in silence.
    paths: list[Path] = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        paths += filter(could_hold_levels, (Path(parent, name) for name in names))
    for path in sorted(filter(Path.is_file, paths), key=natural_order):
        shown = path.relative_to(folder)
        try:
            yield from _read_file(path, shown)
        except (SourceError, OSError) as error:
            yield from _unreadable(shown, error)


def _read_archive(content: bytes) -> list[Part]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and could_hold_levels(PurePosixPath(member.filename))
            ]
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise SourceError(f"once unpacked, {TOO_LARGE}")
            contents = {}
            for member in members:
                with archive.open(member) as stream:
                    contents[member.filename] = stream.read(member.file_size)
    except SourceError:
        raise
    except _ZIP_FAULTS as error:
        raise SourceError(f"the zip archive cannot be unpacked ({error})") from None
    parts = []
    for name in sorted(contents, key=natural_order):
        try:
            if contents[name].startswith(_ZIP_SIGNATURE):
                raise SourceError("it is an archive within an archive; unpack the outer one")
            parts += read_stream(io.BytesIO(contents[name]), PurePosixPath(name))
        except SourceError as error:
            parts += _unreadable(PurePosixPath(name), error)
    return parts


def _unreadable(path: PurePath, error: SourceError | OSError) -> list[Part]:
    """A broken level in the place of a file that its suffix promised would hold some."""
    if not path.suffix:
        return []
    return [Part(path, Collection((Level((), reading_error=_describe(error)),)))]


def _describe(error: SourceError | OSError) -> str:
    return error.strerror.lower() if isinstance(error, OSError) and error.strerror else str(error)
