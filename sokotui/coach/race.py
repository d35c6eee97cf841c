"""Searches that run side by side from one position, until one of them has an answer."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import solvers
from levels import Level, Position
from sokotui.coach.workers import Job, Workers
from solvers import SEARCHES, Limits, Progress, Result, default_memory_mb

RACE = "race"
"""Stands where a solver's name could: the study's two searches, backed by the portfolio."""
PORTFOLIO = "auto"
RACERS = ("ida", "mcts")

PORTFOLIO_JOINS_AFTER_SECONDS = 2.0
_GRACE_SECONDS = 1.0
"""How far behind the winner a search may still finish, so that a close race has two results."""
_RATES_KEPT = 60


@dataclass(eq=False)
class Search:
    """One entrant, as its panels show it."""

    solver: str
    job: Job = field(init=False)
    progress: Progress | None = None
    result: Result | None = None
    rates: deque[float] = field(default_factory=lambda: deque(maxlen=_RATES_KEPT))

    @property
    def label(self) -> str:
        return SEARCHES[self.solver].label


class Race:
    """Calls `on_result` as each search ends."""

    def __init__(
        self,
        workers: Workers,
        level: Level,
        start: Position,
        entry: str,
        seconds: float,
        on_result: Callable[[Search], None],
    ) -> None:
        self.level, self.start, self.seconds = level, start, seconds
        self.searches: list[Search] = []
        self.winner: Search | None = None
        """The first search to solve the position or to prove it lost."""
        self.paused = False
        self._workers, self._on_result = workers, on_result
        self._portfolio_waits = entry == RACE
        self._sharers = len(RACERS) + 1 if entry == RACE else 1
        for solver in RACERS if entry == RACE else (entry,):
            self._enter(solver)

    @property
    def running(self) -> list[Search]:
        return [search for search in self.searches if search.result is None]

    @property
    def is_undecided(self) -> bool:
        return self.winner is None and bool(self.running)

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        for search in self.running:
            (search.job.control.pause if self.paused else search.job.control.resume)()

    def cancel(self) -> None:
        self.paused = False
        for search in self.running:
            search.job.drop()
            search.result = Result("limit", "cancelled")

    def _enter(self, solver: str) -> None:
        search = Search(solver)

        def work(job: Job) -> Result:
            report = partial(job.tell, partial(self._progressed, search))
            return solvers.solve(
                self.level,
                solver,
                start=self.start,
                limits=Limits(self.seconds, memory_mb=default_memory_mb() / self._sharers),
                on_progress=report,
                control=job.control,
            )

        failed = Result("limit", "a fault")
        search.job = self._workers.start(work, partial(self._ended, search), failed)
        if self.paused:
            search.job.control.pause()
        self.searches.append(search)

    def _call_portfolio(self) -> None:
        if self._portfolio_waits and not self.winner:
            self._portfolio_waits = False
            self._enter(PORTFOLIO)

    def _progressed(self, search: Search, progress: Progress) -> None:
        search.progress = progress
        if progress.phase == "searching":
            search.rates.append(progress.rate)
        if self.winner and self.winner.result:
            if progress.seconds > self.winner.result.seconds + _GRACE_SECONDS:
                search.job.control.cancel()
        elif progress.seconds >= PORTFOLIO_JOINS_AFTER_SECONDS:
            self._call_portfolio()

    def _ended(self, search: Search, result: Result) -> None:
        search.result = result
        if not self.winner and result.status in ("solved", "unsolvable"):
            self.winner = search
        if not self.running:
            self._call_portfolio()
        self._on_result(search)
