"""Builds the move generator that a search's knowledge switches ask for."""

from solvers.deadlocks.pairs import PairTable
from solvers.deadlocks.pruner import Pruner
from solvers.engine.counters import Counters
from solvers.engine.moves import Mover
from solvers.engine.puzzle import Puzzle, Sliced
from solvers.knowledge import KnowledgeSettings


def informed_mover(
    puzzle: Puzzle, knowledge: KnowledgeSettings, counters: Counters
) -> Sliced[Mover]:
    course = yield from puzzle.course(knows_sides=knowledge.player_sides)
    pairs = (yield from puzzle.pairs(course)) if knowledge.pair_deadlocks else PairTable(course)
    return Mover(Pruner(pairs, counters, corrals=knowledge.corrals), knowledge.tunnels)
