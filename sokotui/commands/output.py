"""What commands print, and how they end.

A command lets `SokobanError`, `OSError` and Ctrl+C propagate: they end the run in one place.
"""

import json
import os
import re
import sys
from collections.abc import Mapping
from enum import IntEnum
from typing import TextIO

import typer

# Control characters but for line breaks and tabs, and the marks that reorder a line's text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class ExitStatus(IntEnum):
    SOME_FAILED = 1
    BAD_INPUT = 2
    INTERRUPTED = 130


def printable(text: str) -> str:
    """Text that cannot drive the terminal. For Rich, wrap it in `Text` too, against markup."""
    return _UNPRINTABLE.sub("?", text)


def say(text: str = "") -> None:
    """Print plain text to standard output. It is safe for users' text."""
    _write(sys.stdout, printable(text))


def notice(text: str) -> None:
    """Print plain text to standard error. It is safe for users' text."""
    try:
        _write(sys.stderr, printable(text))
    except OSError:  # A full log is no reason to stop, and there is nowhere left to say so.
        sys.stderr = nowhere()


def say_json(record: Mapping[str, object]) -> None:
    """Print one object as one line of ASCII."""
    _write(sys.stdout, json.dumps(record))


def exit_unless(succeeded: bool) -> None:
    """End the command with status 1 if some of its work did not succeed."""
    if not succeeded:
        raise typer.Exit(ExitStatus.SOME_FAILED)


def nowhere() -> TextIO:
    """A stand-in for a standard stream that is closed or has failed."""
    return open(os.devnull, "w", encoding="utf-8")


def _write(stream: TextIO, line: str) -> None:
    encoding = stream.encoding or "utf-8"
    stream.write(line.encode(encoding, "replace").decode(encoding) + "\n")
    stream.flush()
