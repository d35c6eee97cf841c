"""`sokotui generate`."""

import os
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from levels import Collection, Level, SokobanError, to_sok
from sokotui.commands.output import ExitStatus, notice, say
from solvers import generator

_SIZE = re.compile(r"\s*([0-9]{1,9})\s*(?:[x*\N{MULTIPLICATION SIGN}]\s*([0-9]{1,9})\s*)?", re.I)
_SUITED = "to suit the difficulty"


def generate(
    difficulty: Annotated[
        generator.Difficulty, typer.Option(case_sensitive=False, help="How hard for a person.")
    ] = "medium",
    size: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="The most squares, walls included.", show_default=_SUITED),
    ] = None,
    boxes: Annotated[
        int | None, typer.Option(metavar="N", help="How many boxes.", show_default=_SUITED)
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many levels.")] = 1,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="The same seed gives the same levels.", show_default="new"),
    ] = None,
    solutions: Annotated[
        bool, typer.Option("--solutions", metavar="", help="Include solutions.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE.sok",
            help="Where to write.",
            show_default="standard output",
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", metavar="", help="Replace FILE.sok if it exists.")
    ] = False,
) -> None:
    """Make new solvable levels, and write them as SOK."""
    seed = random.randrange(1_000_000) if seed is None else seed
    levels = generator.generate(
        difficulty, size=_parse_size(size), boxes=boxes, count=count, seed=seed
    )
    if output:
        _check_output(output, force)
    if not generator.is_prepared():
        notice("Compiling the generator. This happens once.")
    if not solutions:
        levels = (replace(level, records=()) for level in levels)
    texts = _as_sok(levels, f"{difficulty.title()} {seed}")
    try:
        if output:
            _write(texts, output, count, force)
        else:
            for text in texts:
                say(text)
    except generator.GenerationError as error:
        notice(f"Error: {error}")
        raise typer.Exit(ExitStatus.SOME_FAILED) from None


def _parse_size(size: str | None) -> tuple[int, int] | None:
    if size is None:
        return None
    if not (match := _SIZE.fullmatch(size)):
        raise SokobanError(f"--size takes a width and a height, such as 9x8, not {size!r}")
    return int(match[1]), int(match[2] or match[1])


def _check_output(path: Path, force: bool) -> None:
    """Refuse now what would otherwise fail only once a level has been made."""
    if path.is_dir() or not path.parent.is_dir():
        raise SokobanError(f"--output needs a file in a folder that exists, which {path} is not")
    if os.path.lexists(path) and not force:
        raise SokobanError(f"{path} exists already; add --force to replace it")


def _as_sok(levels: Iterator[Level], title: str) -> Iterator[str]:
    for level in levels:
        yield to_sok(Collection((level,), title))
        title = ""


def _write(texts: Iterator[str], path: Path, count: int, force: bool) -> None:
    """Each level as it comes, so that an interrupted run keeps what it has made."""
    for number, text in enumerate(texts, 1):
        mode = "a" if number > 1 else "w" if force else "x"
        with path.open(mode, encoding="utf-8", newline="\n") as file:
            file.write(text + "\n")
        notice(f"Wrote level {number} of {count} to {path}")
