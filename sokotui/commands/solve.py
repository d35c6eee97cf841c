"""`sokotui solve`."""

from typing import Annotated, Any, Literal

import typer

from levels import load
from sokotui.commands.batches import options
from sokotui.commands.batches.switch_options import with_search_switches
from sokotui.commands.source import JsonFlag, LevelRanges, Source, select
from solvers import SEARCHES, Limits, configure

PRESETS = sorted({preset for settings in SEARCHES.values() for preset in settings.presets})

Solver = Annotated[
    str,
    typer.Option(
        metavar="|".join(SEARCHES), help="Which search.", autocompletion=lambda: list(SEARCHES)
    ),
]
TimeLimit = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        help="Stop after this long.",
        show_default="60, or none with a limit on nodes or iterations",
        rich_help_panel=options.LIMITS,
    ),
]
MaxIterations = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="Stop after this many iterations.", rich_help_panel=options.LIMITS
    ),
]


@with_search_switches
def solve(
    source: Source,
    level: LevelRanges = None,
    solver: Solver = "auto",
    optimal: Annotated[
        Literal["pushes", "moves"] | None, typer.Option(help="Prove the fewest of these.")
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(metavar="|".join(PRESETS), help="Start from a named set of switches."),
    ] = None,
    as_json: JsonFlag = False,
    time_limit: TimeLimit = None,
    max_nodes: options.MaxNodes = None,
    max_iterations: MaxIterations = None,
    jobs: options.Jobs = None,
    memory: options.Memory = None,
    output: options.Output = None,
    resume: options.Resume = False,
    cluster: options.Cluster = None,
    **switches: Any,
) -> None:
    """Solve levels, and print each result as it comes."""
    from sokotui.commands.batches.run import LevelBatch
    from solvers.batch import SolveJob

    given = {name: value for name, value in switches.items() if value is not None}
    settings = configure(solver, preset=preset, optimal=optimal, **given)
    limits = Limits(seconds=time_limit, nodes=max_nodes, iterations=max_iterations)
    collection = load(source)
    chosen = select(collection, level)
    batch = LevelBatch(collection, chosen, jobs, memory, cluster, resume, output, as_json)
    work = [SolveJob(item.level, settings, limits) for item in chosen]
    batch.run(work, any_solution_will_do=optimal is None)
