"""A comparison as a table and as curves. Letters tell the curves apart without colour."""

from collections.abc import Sequence
from itertools import cycle
from math import log
from string import ascii_lowercase

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sokotui.commands.experiments.scales import checkpoints, log_scale, units, with_curves
from solvers.study.comparisons import Comparison
from solvers.study.experiment import Standing

_COLOURS = ("blue", "yellow", "green", "red", "magenta", "cyan")
_CHART_ROWS = 13
_CHART_COLUMNS = 64
_MARGIN = 8


def show(console: Console, comparison: Comparison, standings: list[Standing], levels: int) -> None:
    drawn = with_curves(standings)
    marks = {
        standing.arm.label: Text(letter, colour)
        for standing, letter, colour in zip(drawn, ascii_lowercase, cycle(_COLOURS))
    }
    console.print(Text.assemble("\n", (comparison.title, "bold"), f" ({comparison.name})"))
    console.print(f"Levels solved of {levels:,}, by {units(standings)}", highlight=False)
    console.print(_table(standings, marks))
    columns = max(min(console.width - _MARGIN - 6, _CHART_COLUMNS), 2)
    for line in _chart(drawn, marks, levels, columns):
        console.print(line, no_wrap=True)


def _table(standings: Sequence[Standing], marks: dict[str, Text]) -> Table:
    budgets = checkpoints(standings)
    table = Table("", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 0, 0, 1))
    table.add_column(overflow="fold")
    for heading in [*(f"{budget:,}" for budget in budgets), "seconds"]:
        table.add_column(heading, justify="right", overflow="fold")
    for standing in standings:
        label = standing.arm.label
        cells = [_cell(standing, budget) for budget in budgets]
        table.add_row(marks.get(label, ""), label, *cells, f"{standing.seconds:.1f}")
    return table


def _cell(standing: Standing, budget: int) -> str:
    if budget > standing.arm.budget:
        return ""
    counts = standing.solved(budget)
    spread = f" ({min(counts)}-{max(counts)})" if min(counts) < max(counts) else ""
    return f"{standing.typical(budget):g}{spread}"


def _chart(
    standings: Sequence[Standing], marks: dict[str, Text], levels: int, columns: int
) -> list[Text]:
    budgets, top = log_scale(standings, columns), _CHART_ROWS - 1
    cells: dict[tuple[int, int], list[Text]] = {}
    for standing in standings:
        for column, budget in enumerate(budgets):
            if budget <= standing.arm.budget:
                row = round(top * standing.typical(budget) / levels)
                cells.setdefault((row, column), []).append(marks[standing.arm.label])
    lines = []
    for row in range(top, -1, -1):
        label = f"{levels * row / top:g}" if row % (top // 2) == 0 else ""
        line = Text(f"{label:>{_MARGIN - 2}} |")
        for column in range(columns):
            # Curves that run together take turns.
            sharing = cells.get((row, column), [Text(" ")])
            line += sharing[column % len(sharing)]
        line.rstrip()
        lines.append(line)
    return [*lines, *_axis(budgets[-1], columns)]


def _axis(largest: int, columns: int) -> list[Text]:
    rule, labels = ["-"] * columns, ""
    for exponent in range(len(str(largest))):
        column = round((columns - 1) * log(10**exponent) / log(max(largest, 2)))
        rule[column] = "+"
        if not labels or column > len(labels):
            labels = labels.ljust(column) + f"{10**exponent:,}"
    return [Text(" " * _MARGIN + "".join(rule)), Text(" " * _MARGIN + labels)]
