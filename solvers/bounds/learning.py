"""Runs probes, and turns their refutations into patterns.

A lesson is a position that costs more than its known patterns say. Those patterns, and then single
boxes, are taken away for as long as the rest still does. What remains is a new pattern.
"""

from collections.abc import Iterator

from solvers.bounds.clearing import (
    LESSON,
    REFUTED,
    Clearing,
    Probe,
    continue_probe,
    has_room,
    start_probe,
)
from solvers.bounds.patterns import add_pattern, penalty_of
from solvers.bounds.sets import as_set, as_words, members
from solvers.budget import Budget
from solvers.engine.counters import NEEDS_ROOM, PAUSED, UNLIMITED
from solvers.engine.puzzle import Sliced
from solvers.jit import entry

_LEAST_PATIENCE = 50
_MOST_PATIENCE = 3000
"""The nodes for one trial: between these, twice what its lesson took."""
_HIGHEST_PENALTY = 30
"""Few levels can afford more, so a pattern that costs this much serves as a deadlock."""
_WORK_A_SLICE = 100_000
"""Nodes times the work on one: a millisecond or two."""


class Learner:
    def __init__(self, game: Clearing, budget: Budget) -> None:
        self.game = game
        self.probe = Probe(game, learns=True)
        self._trial = Probe(game, learns=False)
        self._budget = budget
        self.nodes_a_slice = 1 + _WORK_A_SLICE // (300 + game.board.box_count**2)
        self._next_pause = self.nodes_a_slice

    def ask(self, boxes: int, player: int, allowance: int) -> Sliced[tuple[bool, int]]:
        """Whether `allowance` clears the boxes, and the number of their position."""
        status = yield from self._run(self.probe, boxes, player, allowance, UNLIMITED)
        return status != REFUTED, self.probe.root

    def attend(self, probe: Probe, status: int) -> Iterator[None]:
        """Do what a probe that stopped with `status` needs before it goes on."""
        if status == NEEDS_ROOM:
            yield from probe.make_room(self._budget)
        elif status == LESSON:
            yield from self._learn()

    def _run(
        self, probe: Probe, boxes: int, player: int, allowance: int, most_nodes: int
    ) -> Sliced[int]:
        probe.subject.array[:] = as_words(self.game.board, boxes)
        stop_at = probe.nodes + most_nodes
        while (status := _start(probe, player, allowance)) == NEEDS_ROOM:
            yield from self.attend(probe, status)
        while status in (PAUSED, NEEDS_ROOM, LESSON) and (left := stop_at - probe.nodes) > 0:
            if status != PAUSED:
                yield from self.attend(probe, status)
            status = _continue(probe, min(left, self.nodes_a_slice))
            if (nodes := self.probe.nodes + self._trial.nodes) >= self._next_pause:
                self._next_pause = nodes + self.nodes_a_slice
                yield
        return status

    def _learn(self) -> Iterator[None]:
        game, known = self.game, self.game.patterns
        frame = self.probe.frames[self.probe.depth + 1]
        nodes = self.probe.nodes - frame.nodes_before
        patience = min(_LEAST_PATIENCE + 2 * nodes, _MOST_PATIENCE)
        boxes = as_set(game.positions.boxes.array[frame.position])
        player = game.positions.players[frame.position]
        _choose_patterns(game, frame.position)
        chosen = [known.patterns[number] for number in known.chosen.array[: known.chosen_count]]
        parts = [(as_set(known.groups.boxes.array[p.group]), p.penalty) for p in chosen]
        assert sum(penalty for _, penalty in parts) <= frame.allowance, "that was not refuted"
        yield from self._shrink(boxes, player, parts, patience)

    def _shrink(
        self, boxes: int, player: int, parts: list[tuple[int, int]], patience: int
    ) -> Iterator[None]:
        trial, game = self._trial, self.game
        allowance = sum(penalty for _, penalty in parts)
        stride = game.board.stride

        def remoteness(box: int) -> int:
            return abs(box % stride - player % stride) + abs(box // stride - player // stride)

        singles = sorted(members(boxes), key=remoteness, reverse=True)
        for part, penalty in [*parts, *((1 << box, 0) for box in singles)]:
            if boxes & part:
                status = yield from self._run(
                    trial, boxes & ~part, player, allowance - penalty, patience
                )
                if status == REFUTED:
                    boxes, allowance = as_set(trial.subject.array), allowance - penalty
        least = allowance + 1
        while least <= _HIGHEST_PENALTY:
            if (yield from self._run(trial, boxes, player, least, patience)) != REFUTED:
                break
            least = game.verdicts[trial.root].least
        yield from game.patterns.make_room(self._budget)
        trial.subject.array[:] = as_words(game.board, boxes)
        _remember(trial, player, least)


@entry
def _start(probe: Probe, player: int, allowance: int) -> int:
    return start_probe(probe, player, allowance) if has_room(probe) else NEEDS_ROOM


@entry
def _continue(probe: Probe, most_nodes: int) -> int:
    return continue_probe(probe, most_nodes)


@entry
def _choose_patterns(game: Clearing, position: int) -> None:
    positions = game.positions
    penalty_of(game.patterns, positions.boxes[position], positions.players[position])


@entry
def _remember(probe: Probe, player: int, penalty: int) -> None:
    add_pattern(probe.game.patterns, probe.subject, player, penalty)
