"""What commands keep on disk: the player's progress, and a new file of levels."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from levels import SokobanError
from sokotui.commands.output import notice

if TYPE_CHECKING:
    from sokotui.store import Store

NewFile = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE.sok", help="Where to write.", show_default="standard output"
    ),
]
Force = Annotated[bool, typer.Option("--force", metavar="", help="Replace FILE.sok if it exists.")]


def check_new_file(path: Path, force: bool) -> None:
    """Refuse now what would otherwise fail only once the work is done."""
    if path.is_dir() or not path.parent.is_dir():
        raise SokobanError(f"--output needs a file in a folder that exists, which {path} is not")
    if os.path.isfile(path) and not force:
        raise SokobanError(f"{path} exists already; add --force to replace it")


@contextmanager
def open_store() -> Iterator["Store"]:
    """The player's progress. Trouble with it that is still untold is printed at the end."""
    from sokotui.store import Store

    with Store() as store:
        yield store
    for trouble in store.take_notices():
        notice(trouble)
