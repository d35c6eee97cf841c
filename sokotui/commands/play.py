"""`sokotui play`, and `sokotui` alone."""

import os
import sys
import threading
import time
from typing import TYPE_CHECKING

import typer

from levels import SokobanError, load
from sokotui.commands.output import ExitStatus
from sokotui.commands.source import LevelNumber, Source, select_one

if TYPE_CHECKING:
    from sokotui.game.session import Session

_GIL_TURN_SECONDS = 0.0005
"""A key needs the GIL many times, and by default would wait 5 ms for a busy solver each time."""


def play(source: Source, level: LevelNumber = None) -> None:
    """Play a collection, at the given level or where you left off in it."""
    from sokotui.game.session import Session, with_a_source
    from sokotui.store import Store

    collection = load(source)
    number = None if level is None else select_one(collection, level).number
    _claim_terminal()
    with Store() as store:
        _run(Session(store, with_a_source(collection), number), None)


def resume() -> None:
    from sokotui.game.session import Session
    from sokotui.store import Store

    _claim_terminal()
    with Store() as store:
        _run(*Session.resume(store))


def _run(session: "Session", trouble: str | None) -> None:
    from sokotui.app import SokotuiApp

    sys.setswitchinterval(_GIL_TURN_SECONDS)
    app = SokotuiApp(session, trouble)
    threading.Thread(target=_end_with_terminal, daemon=True).start()
    app.run()
    raise typer.Exit(app.return_code or 0)


def _claim_terminal() -> None:
    """Textual draws on standard error. Standard input may have been used to pipe levels in."""
    if not (os.isatty(1) and os.isatty(2)):
        raise SokobanError("the game needs a terminal; `sokotui solve` and `hint` do not")
    if not os.isatty(0):
        with open("CONIN$" if sys.platform == "win32" else os.ttyname(2), "r+b", 0) as keyboard:
            os.dup2(keyboard.fileno(), 0)


def _end_with_terminal() -> None:
    """Where no hang-up signal ends the game, Textual would spin for ever on a closed terminal."""
    while os.isatty(0):
        time.sleep(1)
    os._exit(ExitStatus.INTERRUPTED)
