"""The `sokotui` command: its subcommands, and how a run ends."""

import atexit
import gc
import os
import signal
import sys
from typing import Annotated

import typer

from levels import SokobanError
from sokotui.commands import (
    bench,
    compile,
    experiment,
    generate,
    hint,
    levels,
    optimize,
    play,
    solve,
    verify,
)
from sokotui.commands.output import ExitStatus, notice, say
from solvers import CompileError

OBJECTS_BETWEEN_COLLECTIONS = 100_000

app = typer.Typer(
    help="Sokoban in the terminal, with solvers that you can watch.",
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
)

# One line for each command, in the order of --help: `app.command()(module.function)`.
app.command()(play.play)
app.command()(solve.solve)
app.command()(hint.hint)
app.command()(verify.verify)
app.command()(optimize.optimize)
app.add_typer(levels.app, name="levels")
app.command()(bench.bench)
app.command()(generate.generate)
app.command()(experiment.experiment)
app.command("compile")(compile.compile_everything)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"sokotui {version('sokotui')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version", metavar="", callback=_show_version, is_eager=True, help="Show the version."
        ),
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        play.resume()


def main() -> None:
    """Run a command. Bad input and a failing system end in one line, never in a traceback."""
    # A polite kill unwinds as Ctrl+C does, so results are saved and workers are stopped.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    # Numba's many objects live to the end; looking for garbage in them is a fifth of a short run.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        app(prog_name="sokotui")
    except KeyboardInterrupt:
        sys.exit(ExitStatus.INTERRUPTED)
    except (SokobanError, CompileError) as error:
        notice(f"Error: {error}")
        sys.exit(ExitStatus.BAD_INPUT)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        notice(f"Error: {place}{error.strerror or error}")
        # Python flushes standard output as it exits, which would fail again on a full disk.
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
        sys.exit(ExitStatus.BAD_INPUT)
