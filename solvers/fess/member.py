"""One feature-space search as a member of a team: its turns, its memory and its verdict."""

import math
from collections.abc import Iterator, Sequence

from solvers.budget import Allowance
from solvers.deadlocks.prover import Prover
from solvers.deadlocks.pruner import Pruner
from solvers.engine.counters import NEEDS_ROOM, PAUSED
from solvers.engine.puzzle import Sliced
from solvers.engine.tree import START, Tree
from solvers.fess.exploring import ROOM_A_STEP, advance
from solvers.fess.state import Fess, Guide
from solvers.fess.style import Style
from solvers.jit import Ints
from solvers.outcomes import Outcome
from solvers.portfolio.team import Team


class Member:
    def __init__(
        self,
        team: Team,
        pruner: Pruner,
        guide: Guide,
        style: Style,
        tree: Tree | None = None,
        leads: Sequence[int] = (),
    ) -> None:
        """It starts from its own end of the level, and from the nodes in `leads`."""
        self.team = team
        prover = team.tool((Prover, pruner), lambda: Prover(pruner.pairs, team.counters))
        self.search = Fess(pruner, prover, tree or team.tree, team.new_visitor(), style, guide)
        ends = range(START + 1, self.search.tree.roots) if pruner.course.pulls else [START]
        self.search.roots = Ints.of([*ends, *leads])
        self.search.best_node = self.search.roots[0]
        self.budget = Allowance(team.budget)
        self.budget.claim(self.search.heaps.pool.nbytes + self.search.visits.nbytes)
        self.status = PAUSED

    @property
    def is_finished(self) -> bool:
        return self.status != PAUSED

    def best_cell(self) -> int:
        return self.search.best_score & self.search.expansion.scale.cell_mask

    def run(self, turns: float = math.inf) -> Sliced[None]:
        search = self.search
        while turns > 0 and not self.is_finished:
            status = advance(search, self.team.effort)
            if status == NEEDS_ROOM:
                yield from self._make_room()
                continue
            self.status = status
            if not search.course.pulls:
                self.team.offer(search.best_node)
            if status == PAUSED:
                turns -= 1
                yield

    def verdict(self) -> Outcome | None:
        pulls, is_complete = bool(self.search.course.pulls), not self.search.dropped_moves
        return self.team.verdict(self.status, pulls=pulls, is_complete=is_complete)

    def dismiss(self) -> None:
        self.team.dismiss_visitor(self.search.visitor)
        self.budget.give_back()

    def _make_room(self) -> Iterator[None]:
        search, budget = self.search, self.budget
        yield from self.team.grow(search.tree, ROOM_A_STEP)
        search.heaps.make_room(budget, ROOM_A_STEP)
        if search.visit_count == len(search.visits):
            search.visits = budget.grown(search.visits)
        if search.cell_count == len(search.cells):
            search.cells = budget.grown(search.cells)
