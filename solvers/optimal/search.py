"""The optimal search as the driver runs it."""

from collections.abc import Mapping, Sequence

from levels import Push
from solvers.bounds.front import Front
from solvers.bounds.steps import Stepper
from solvers.deadlocks.pruner import Pruner
from solvers.engine.counters import AT_LIMIT, NEEDS_ROOM, SOLVED
from solvers.engine.moves import Mover
from solvers.engine.puzzle import Sliced
from solvers.engine.search import Search
from solvers.optimal.meeting import Meeting, close_in
from solvers.optimal.settings import FewestPushes
from solvers.outcomes import Outcome, Solved, Unsolvable


class OptimalSearch(Search[FewestPushes]):
    _meeting: Meeting | None = None

    def run(self) -> Sliced[Outcome]:
        forward = yield from self._front(pulls=False)
        backward = yield from self._front(pulls=True)
        self._meeting = meeting = Meeting(forward, backward)
        while (status := (yield from self.sliced(close_in, meeting))) == NEEDS_ROOM:
            yield from meeting.make_room(self.puzzle.budget)
        if status == SOLVED:
            return Solved(meeting.best_path(), self.settings.proves)
        if status == AT_LIMIT:
            return self.at_limit()
        return Unsolvable("every line of play ends in a deadlock")

    def best_path(self) -> Sequence[Push]:
        return self._meeting.best_path() if self._meeting else ()

    def details(self) -> Mapping[str, int | float | str]:
        return {"bound": self._meeting.bound} if self._meeting else {}

    def lower_bound(self) -> int | None:
        return self._meeting.bound if self._meeting else None

    def _front(self, *, pulls: bool) -> Sliced[Front]:
        counts_moves = self.settings.proves == "moves"
        course = yield from self.puzzle.course(pulls=pulls)
        homeward = yield from self.puzzle.course(pulls=not pulls)
        pairs = yield from self.puzzle.pairs(course)
        mover = Mover(Pruner(pairs, self.counters, corrals=not counts_moves), "off")
        return Front(Stepper(mover, counts_moves=counts_moves), homeward)
