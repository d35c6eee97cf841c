"""The tolls that a whole level must pay, from clearing it forward, backward, and half each way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from solvers.bounds.clearing import Clearing
from solvers.bounds.learning import Learner
from solvers.bounds.routes import Routes
from solvers.bounds.sets import as_bits, as_set, members, widened
from solvers.bounds.tolls import Tolls
from solvers.budget import Allowance, Budget
from solvers.deadlocks.pairs import PairTable
from solvers.deadlocks.pruner import Pruner
from solvers.engine.counters import Counters
from solvers.engine.matching import INFINITE
from solvers.engine.moves import Mover
from solvers.engine.puzzle import Sliced

_WIDEST_GOAL_AREA = 3
"""Steps from the goals. Wider areas added nothing on any XSokoban level."""


@dataclass(frozen=True)
class Stage:
    """A stretch of a packing plan: with `kept` in place, the rest of `targets` fill toll-free."""

    targets: int
    kept: int
    tolls_left: int


class Penalties:
    def __init__(
        self, tolls: Tolls, pairs: Sequence[PairTable], counters: Counters, budget: Budget
    ) -> None:
        """`pairs` holds the tables for pushes and for pulls."""
        self.board = board = tolls.course.board
        self.least = 0
        """Proved so far."""
        self._pairs, self._counters, self._budget = pairs, counters, budget
        self._tolls = tolls, tolls.backward(pairs[1].course)
        self._starts, self._goals = as_set(board.boxes.array), as_set(board.goals.array)
        self._floor = as_set(board.floor.array)
        self.forward = self._learner(self._goals, budget, pulls=False)
        self.backward = self._learner(self._starts, budget, pulls=True)
        self.plan: list[Stage] = []
        """From the goals back to an empty board."""

    def prove(self) -> Iterator[None]:
        """Raise `least`, and unless it ends up INFINITE, make the `plan`."""
        yield from self._clear(self.forward, 0)
        if self.least >= INFINITE:
            return
        tolls, position = yield from self._clear(self.backward, 0)
        if self.least >= INFINITE:
            return
        self.plan = list(self._stages(position))
        area, most_inside = self._goals, 0
        for _ in range(_WIDEST_GOAL_AREA + 1):
            if most_inside == tolls or self.least >= INFINITE:
                return
            # Forward a box vanishes at the area's rim, and backward too: no push is counted twice.
            inner = area & ~self._starts
            inside = yield from self._clear_once(self._floor & ~inner, 0, pulls=True)
            if most_inside < inside < INFINITE:
                most_inside = inside
                exits = widened(self.board, inner) | self._goals
                yield from self._clear_once(exits, inside, pulls=False)
            area = widened(self.board, area)

    def _learner(self, exits: int, budget: Budget, *, pulls: bool) -> Learner:
        mover = Mover(Pruner(self._pairs[pulls], self._counters, corrals=True), "off")
        routes = Routes(self._tolls[pulls], as_bits(self.board, exits))
        return Learner(Clearing(mover, routes), budget)

    def _clear_once(self, exits: int, elsewhere: int, *, pulls: bool) -> Sliced[int]:
        """The least tolls of a game that is not kept."""
        budget = Allowance(self._budget)
        tolls, _ = yield from self._clear(self._learner(exits, budget, pulls=pulls), elsewhere)
        budget.give_back()
        return tolls

    def _clear(self, learner: Learner, elsewhere: int) -> Sliced[tuple[int, int]]:
        """The game's least tolls, and its first position. `elsewhere` is paid on other pushes."""
        pulls = learner.game.mover.course.pulls
        boxes = self._goals if pulls else self._starts
        players = list(self._last_regions()) if pulls else [self.board.player]
        allowance = 0
        while True:
            least = INFINITE
            for player in players:
                is_cleared, position = yield from learner.ask(boxes, player, allowance)
                if is_cleared:
                    return allowance, position
                least = min(least, learner.game.verdicts[position].least)
            allowance = least
            self.least = max(self.least, allowance + elsewhere)
            if allowance >= INFINITE:
                return INFINITE, 0

    def _last_regions(self) -> Iterator[int]:
        """A square of each region that the player may end in."""
        unseen = self._floor & ~self._goals
        while unseen:
            region = unseen & -unseen
            yield next(members(region))
            while (wider := widened(self.board, region) & unseen) != region:
                region = wider
            unseen &= ~region

    def _stages(self, position: int) -> Iterator[Stage]:
        game = self.backward.game
        targets, tolls_left = self._goals, 0
        while True:
            kept, verdict = as_set(game.positions.boxes.array[position]), game.verdicts[position]
            yield Stage(targets, kept, tolls_left)
            if not kept:
                return
            targets, position = kept ^ 1 << verdict.origin ^ 1 << verdict.target, verdict.after
            tolls_left += verdict.enough - game.verdicts[position].enough
