"""However a search ends, its tables are freed at once, without the garbage collector."""

import gc

import pytest

import levels
from solvers import SEARCHES, Limits, configure, optimize, prepare, solve
from solvers.jit import Span

SETTINGS = [*map(configure, SEARCHES), configure(optimal="moves")]
ENDINGS = {
    "while analysing": Limits(seconds=1e-6),
    "at a node limit": Limits(nodes=30_000),
    "short of memory": Limits(nodes=100_000, memory_mb=1),
    "on two cores": Limits(seconds=0.2),
}


def live_spans():
    return sum(issubclass(type(each), Span) for each in gc.get_objects())


def spans_left_by(work):
    work()  # Whatever is loaded once does not count.
    gc.collect()
    gc.disable()
    try:
        before = live_spans()
        work()
        return live_spans() - before
    finally:
        gc.enable()


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("settings", SETTINGS, ids=lambda settings: type(settings).__name__)
def test_solve(settings, ending):
    prepare(settings)
    easy, hard = levels.load("sheds")[-1], levels.load("vaults")[-1]

    def work():
        for level in (easy, hard):
            solve(level, settings, limits=ENDINGS[ending], jobs=2)

    assert spans_left_by(work) == 0


def test_optimize():
    level = levels.load("vaults")[0]
    solution = solve(level).solution
    assert spans_left_by(lambda: optimize(level, solution, limits=Limits(nodes=10_000))) == 0
