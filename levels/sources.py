"""Opening whatever a user names: a file, a folder, standard input or a collection."""

import os
import sys
from dataclasses import replace
from pathlib import Path, PurePath

from levels import files
from levels.collection import Collection
from levels.errors import SourceError
from levels.formats.reader import parse

_BUILT_IN = Path(__file__).parent / "builtin"


def load(source: str | os.PathLike[str]) -> Collection:
    """Open a file, a folder, a zip archive, `-` for standard input, or a collection by name.

    Raises `SourceError` if it cannot be read or holds no levels.
    """
    for path in _BUILT_IN.glob("*.sok"):
        if path.stem.partition("-")[2] == source:
            return replace(parse(path.read_text("utf-8")), source=str(source))
    path = Path(source)
    try:
        if source == "-":
            parts = files.read_stream(sys.stdin.buffer, PurePath("-"))
        else:
            parts = files.read_path(path)
        if not parts:
            raise SourceError("it holds no levels")
    except SourceError as error:
        raise SourceError(f"cannot read {source}: {error}") from None
    return replace(
        files.merge(parts, path.stem), source="" if source == "-" else str(path.resolve())
    )
