"""Each search's total of nodes under a node limit, which repeats exactly, and its rates."""

from collections.abc import Sequence
from typing import NamedTuple

from levels import Level
from solvers import Limits, Settings, prepare, solve


class Rates(NamedTuple):
    solver: str
    levels: int
    solved: int
    nodes: int
    generated: int
    seconds: float
    nodes_a_second: int
    generated_a_second: int


def measure_rates(levels: Sequence[Level], settings: Settings, max_nodes: int) -> Rates:
    """On one core. The seconds include each level's analysis."""
    limits = Limits(nodes=max_nodes)
    prepare(settings)
    results = [solve(level, settings, limits=limits) for level in levels]
    nodes = sum(result.nodes for result in results)
    generated = sum(result.generated for result in results)
    seconds = sum(result.seconds for result in results)
    solved = sum(result.status == "solved" for result in results)
    rates = (round(count / seconds) if seconds else 0 for count in (nodes, generated))
    return Rates(settings.name, len(levels), solved, nodes, generated, round(seconds, 4), *rates)
