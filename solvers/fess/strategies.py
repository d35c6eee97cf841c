"""Whole ways to solve a level: one search finds an aim, and another works toward it.

The two alternate with doubling budgets, and the second starts afresh whenever the aim improves.
"""

import numpy as np
from numpy.typing import NDArray

from solvers.engine.counters import AT_LIMIT
from solvers.engine.tree import Tree
from solvers.fess.guides.approaching import Approaching
from solvers.fess.guides.packing import Packing
from solvers.fess.guides.planning import VANISHES, Planning
from solvers.fess.guides.spreading import Spreading
from solvers.fess.hotspots import Hotspots
from solvers.fess.member import Member
from solvers.fess.style import APPROACH, PACK, PLAN, SPREAD, Style
from solvers.portfolio.team import Team, Turns


def plan_and_pack(
    team: Team,
    *,
    trip: int = 3,
    sink: bool = True,
    early: int = 0,
    tie: int = 1,
    pack: Style = PACK,
    plan: Style = PLAN,
    first: int = 16,
    ratio: int = 2,
) -> Turns:
    """Find an order of packing by pulling, then follow it. For levels with goal rooms."""
    puzzle = team.puzzle
    pushing, pulling = (yield from team.pruner(pulls=False)), (yield from team.pruner(pulls=True))
    hotspots = yield from puzzle.shared(
        Hotspots, lambda: Hotspots(pushing.course), Hotspots.measure
    )
    plans = Tree(puzzle.board, puzzle.budget, has_start=False)
    planner = Member(
        team, pulling, Planning(pushing.course, pulling.course, trip, sink), plan, plans
    )
    packer, followed_quality, turns = None, None, first
    while True:
        yield from planner.run(turns)
        if planner.status == AT_LIMIT:
            return planner.verdict()
        quality = planner.search.best_score & planner.search.expansion.scale.cell_mask
        if not packer or quality != followed_quality:
            followed_quality = quality
            if packer:
                packer.dismiss()
            guide = Packing(hotspots, _stages(plans, planner.search.best_node), tie)
            yield from guide.mark_zones(early)
            packer = Member(team, pushing, guide, pack)
        yield from packer.run(ratio * turns)
        if packer.is_finished:
            return packer.verdict()
        turns *= 2


def spread_and_approach(
    team: Team,
    *,
    pulls: bool = False,
    spread: Style = SPREAD,
    near: Style = APPROACH,
    first: int = 4,
    ratio: int = 2,
) -> Turns:
    """Loosen the position at the far end, then head for it. For goals that lie scattered."""
    puzzle, tree = team.puzzle, team.tree
    ahead, back = (yield from team.pruner(pulls=pulls)), (yield from team.pruner(pulls=not pulls))
    spreader = Member(team, back, Spreading(ahead.course), spread)
    approacher, aim, turns = None, None, first
    while True:
        yield from spreader.run(turns)
        if spreader.is_finished:
            return spreader.verdict()
        if not approacher or spreader.search.best_node != aim:
            aim = spreader.search.best_node
            if approacher:
                approacher.dismiss()
            toward = ahead.course.toward(tree.boxes_at(aim), tree.positions.players[aim])
            yield from puzzle.measure(toward)
            approacher = Member(team, ahead, Approaching(toward), near)
        yield from approacher.run(ratio * turns)
        if approacher.is_finished:
            return approacher.verdict()
        turns *= 2


def head_straight(team: Team, *, pulls: bool = False, near: Style = APPROACH) -> Turns:
    """Approach the goals themselves, or by pulls the start."""
    pruner = yield from team.pruner(pulls=pulls)
    approacher = Member(team, pruner, Approaching(pruner.course), near)
    yield from approacher.run()
    return approacher.verdict()


def _stages(plans: Tree, node: int) -> NDArray[np.int64]:
    """The boxes at each step from a plan's node back to the goals; a box's trip is one step."""
    nodes = np.array(plans.lineage(node))
    moves = plans.nodes.array[nodes]
    pauses = (moves["origin"][:-1] == moves["target"][1:]) & (moves["direction"][1:] < VANISHES)
    stages = plans.positions.boxes.array[nodes[[True, *~pauses]]]
    # Boxes that the plan never removed come first, and of those the ones that never move.
    settled = np.bitwise_and.reduce(stages)
    stages = np.vstack([np.zeros_like(settled), settled, stages])
    return stages[[True, *(stages[1:] != stages[:-1]).any(axis=1)]]
