"""Which budgets and arms the tables and curves show."""

from collections.abc import Sequence

from solvers.study.experiment import Standing

_POWERS_OF_TEN_SHOWN = 4


def checkpoints(standings: Sequence[Standing]) -> list[int]:
    """The last few powers of ten, and each arm's whole budget."""
    budgets = {standing.arm.budget for standing in standings}
    powers = [10**exponent for exponent in range(len(str(max(budgets))))]
    return sorted(budgets.union(powers[1:][-_POWERS_OF_TEN_SHOWN:]))


def log_scale(standings: Sequence[Standing], points: int) -> list[int]:
    """Budgets from 1 to the largest, evenly spaced in their logarithms."""
    largest = max(standing.arm.budget for standing in standings)
    return [round(largest ** (point / (points - 1))) for point in range(points)]


def with_curves(standings: Sequence[Standing]) -> list[Standing]:
    """The best arm of each family."""
    families: dict[str, list[Standing]] = {}
    for standing in standings:
        families.setdefault(standing.arm.family or standing.arm.label, []).append(standing)
    return [
        max(family, key=lambda each: each.typical(each.arm.budget)) for family in families.values()
    ]


def units(standings: Sequence[Standing]) -> str:
    return " or ".join(dict.fromkeys(standing.arm.unit for standing in standings))
