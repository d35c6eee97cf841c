"""The `sokotui` command: its subcommands, and how a run ends."""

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
from sokotui.commands.output import ExitStatus, notice, nowhere, say
from solvers import CompileError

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
    sys.stdout, sys.stderr = sys.stdout or nowhere(), sys.stderr or nowhere()
    try:
        app(prog_name="sokotui")
    except (SokobanError, CompileError) as error:
        notice(f"Error: {error}")
        sys.exit(ExitStatus.BAD_INPUT)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        notice(f"Error: {place}{error.strerror or error}")
        # Python flushes standard output as it exits, which would fail again on a full disk.
        sys.stdout = nowhere()
        sys.exit(ExitStatus.BAD_INPUT)
