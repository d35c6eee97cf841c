"""Proves what tolls a level must pay, then looks for a solution that pays no more."""

from collections.abc import Iterator, Sequence

from levels import Push
from solvers.bounds.penalties import Penalties
from solvers.bounds.tolls import level_tolls
from solvers.budget import Allowance
from solvers.deadlocks.prover import Prover
from solvers.deadlocks.pruner import Pruner
from solvers.engine.counters import AT_LIMIT, EXHAUSTED, NEEDS_ROOM, PAUSED, SOLVED, Counters
from solvers.engine.matching import INFINITE
from solvers.engine.puzzle import Sliced
from solvers.optimal.guided import Guided, follow_advice
from solvers.optimal.lanes import Lane
from solvers.optimal.packing import FillingPlan
from solvers.outcomes import NO_SOLUTION, Outcome, Solved


class GuidedLane(Lane):
    _penalties: Penalties | None = None
    _guided: Guided | None = None

    def run(self) -> Sliced[Outcome]:
        puzzle, counters = self.search.puzzle, self.search.counters
        pairs = []
        for pulls in (False, True):
            course = yield from puzzle.course(pulls=pulls)
            pairs.append((yield from puzzle.pairs(course)))
        tolls, toll_free = level_tolls(pairs[0].course)
        self._side_counters = Counters()
        self._penalties = penalties = Penalties(tolls, pairs, self._side_counters, self.budget)
        for _ in penalties.prove():
            # Every push changes the colour of one box's square, so tolls come in twos.
            self.bound = toll_free + penalties.least + penalties.least % 2
            yield from self._end_turn()
        if penalties.least >= INFINITE:
            return NO_SOLUTION
        self.bound = toll_free + penalties.least + penalties.least % 2

        packing = FillingPlan(penalties.backward.game.routes, penalties.plan)
        pruner, prover = Pruner(pairs[0], counters, corrals=True), Prover(pairs[0], counters)
        while True:
            threshold = self.search.lower_bound() or 0
            guided = Guided(pruner, prover, penalties.forward.probe, packing, threshold)
            self._guided = guided
            status = yield from self._follow(guided, penalties)
            if status == SOLVED:
                return Solved(guided.best_path(), "pushes")
            if status == AT_LIMIT:
                return self.search.at_limit()
            if status == EXHAUSTED:
                self.bound = threshold + 2
                yield

    def best_path(self) -> Sequence[Push]:
        return self._guided.best_path() if self._guided else ()

    def details(self) -> dict[str, int]:
        return {"patterns": self._penalties.forward.game.patterns.count} if self._penalties else {}

    def _follow(self, guided: Guided, penalties: Penalties) -> Sliced[int]:
        """Search at one threshold, until that ends or another lane proves it too low."""
        budget, learner, status = Allowance(self.budget), penalties.forward, PAUSED
        while status not in (SOLVED, EXHAUSTED, AT_LIMIT):
            if guided.threshold != self.search.lower_bound():
                break
            status = follow_advice(guided, learner.nodes_a_slice)
            if status == NEEDS_ROOM:
                yield from guided.make_room(budget)
                yield from guided.packing.make_room(self.budget)
            for _ in learner.attend(guided.probe, status):
                yield from self._end_turn()
            if status == PAUSED:
                yield from self._end_turn()
        budget.give_back()
        self._count_side_nodes()
        return status

    def _end_turn(self) -> Iterator[None]:
        self._count_side_nodes()
        yield

    def _count_side_nodes(self) -> None:
        self.search.counters.side_nodes += self._side_counters.generated
        self._side_counters.generated = 0
