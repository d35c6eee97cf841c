"""This solver and a peer, on the same levels and cores, one after the other."""

import statistics
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from levels import Level
from sokotui.bench.attempts import Attempt, judge
from sokotui.bench.festival import Festival
from solvers import Limits, Settings, prepare, solve

_LEVELS_A_TURN = 50
"""Taking turns evens out a machine's moods, and Festival rereads its whole file for each level."""


class Bout(NamedTuple):
    own: Attempt
    peer: Attempt


def contest(
    levels: Sequence[Level], peer: Festival, settings: Settings, limits: Limits, cores: int
) -> Iterator[Bout]:
    """Each level gets all the cores, since that is the only way that the peer can use them."""
    prepare(settings)
    for first in range(0, len(levels), _LEVELS_A_TURN):
        turn = levels[first : first + _LEVELS_A_TURN]
        for level, theirs in zip(turn, peer.attempt(turn), strict=True):
            result = solve(level, settings, limits=limits, jobs=cores)
            yield Bout(
                judge(level, result.solution, result.seconds, limits.allowed_seconds), theirs
            )


def compare(bouts: Sequence[Bout], peer: Festival) -> list[tuple[str, float, float, float | None]]:
    """Rows of a name, our figure, the peer's, and the ratio of the two where it means something."""
    shared = [bout for bout in bouts if bout.own.status == bout.peer.status == "solved"]
    columns = []
    for side, peak_bytes in enumerate((_own_peak_bytes(), peer.peak_bytes)):
        every, both = [bout[side] for bout in bouts], [bout[side] for bout in shared]
        times = [attempt.seconds for attempt in both]
        columns.append(
            {
                "solved": sum(attempt.status == "solved" for attempt in every),
                "wrong": sum(attempt.status == "wrong" for attempt in every),
                "seconds, all levels": sum(attempt.seconds for attempt in every),
                f"seconds, the {len(shared)} that both solved": sum(times),
                "their geometric mean": statistics.geometric_mean(times) if times else 0,
                "their pushes": sum(attempt.pushes or 0 for attempt in both),
                "their moves": sum(attempt.moves or 0 for attempt in both),
                "peak memory, MB": round(peak_bytes / 2**20),
            }
        )
    own, theirs = columns
    return [
        (name, own[name], theirs[name], own[name] / theirs[name] if theirs[name] else None)
        for name in own
    ]


def _own_peak_bytes() -> int:
    """The whole process's, Python and Numba included."""
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
