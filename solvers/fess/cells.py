"""The search itself: take the lightest move of each cell of feature space in turn."""

from solvers.engine.bits import NONE
from solvers.engine.counters import AT_LIMIT, EXHAUSTED, NEEDS_ROOM, PAUSED, SOLVED
from solvers.engine.heaps import Candidate, meld, new_candidate, pop_root, spare_candidates
from solvers.engine.tree import spare_nodes
from solvers.fess.advisors import ADVISED, MOST_TRIES, PASSED_OVER, consult
from solvers.fess.children import admit, list_children
from solvers.fess.features import PROGRESS, REJECTED, SCORE_BITS, Child
from solvers.fess.state import APPROACHING, FIRST_BATCH, LATER_BATCH, PLANNING, Fess
from solvers.jit import entry, inlined, kernel

_ADVISED_MOVE, _OTHER_MOVE, _LAST_OF_BATCH = range(3)
_MOST_WEIGHT = 2 ** (63 - SCORE_BITS) - 1
_SCORE_MASK = 2**SCORE_BITS - 1
ROOM_A_STEP = 2 * LATER_BATCH + 8 * MOST_TRIES
"""More nodes and candidates than one step of the search can add."""


@kernel
def _cell_of(search: Fess, score: int) -> int:
    features = score & search.expansion.scale.cell_mask
    for index in range(search.cell_count - 1, -1, -1):
        if search.cells[index].features == features:
            return index
    cell = search.cells[search.cell_count]
    cell.features, cell.queue = features, NONE
    search.next_cell = search.cell_count
    search.cell_count += 1
    return search.cell_count - 1


@inlined
def _enqueue(search: Fess, owner: int, child: Child, kind: int) -> None:
    visit = search.visits[owner]
    index = new_candidate(search.heaps)
    candidate = search.heaps.pool[index]
    weight = visit.weight + (0 if kind == _ADVISED_MOVE else search.unadvised_weight)
    candidate.priority = min(weight, _MOST_WEIGHT) << SCORE_BITS | child.score
    candidate.owner, candidate.kind = owner, kind
    candidate.origin, candidate.target = child.origin, child.target
    candidate.direction = child.direction
    cell = search.cells[visit.cell]
    cell.queue = meld(search.heaps, cell.queue, index)


@kernel
def _queue_batch(search: Fess, owner: int, size: int) -> None:
    """Queue the best `size` of the unadvised moves that come after the last batch."""
    expansion, visit, batch = search.expansion, search.visits[owner], search.batch
    children = expansion.children
    taken, cutoff = 0, REJECTED
    for index in range(expansion.count):
        score, state = children[index].score, children[index].state
        if score >= cutoff or state == ADVISED or state == PASSED_OVER:  # noqa: SIM109
            continue
        if score < visit.last_score or (score == visit.last_score and index <= visit.last_queued):
            continue
        place = taken
        while place and children[batch[place - 1]].score > score:
            batch[place] = batch[place - 1]
            place -= 1
        batch[place] = index
        taken = min(taken + 1, size)
        if taken == size:
            cutoff = children[batch[size - 1]].score
    for place in range(taken):
        kind = _LAST_OF_BATCH if place == size - 1 else _OTHER_MOVE
        _enqueue(search, owner, children[batch[place]], kind)
        visit.last_score, visit.last_queued = children[batch[place]].score, batch[place]


@kernel
def _expand(search: Fess, node: int, weight: int, parent: int, score: int) -> None:
    search.counters.nodes += 1
    search.tree.nodes[node].visitors |= search.visitor
    list_children(search, node)
    expansion = search.expansion
    if score == REJECTED:
        score = min(expansion.score, _SCORE_MASK)
    expansion.score = score
    if score < search.best_score:
        search.best_node, search.best_score = node, score
    owner = search.visit_count
    search.visit_count += 1
    visit = search.visits[owner]
    visit.node, visit.weight, visit.last_score = node, weight, NONE
    if parent == NONE or score < search.visits[parent].anchor:
        visit.anchor, visit.cell = score, _cell_of(search, score)
    else:
        visit.anchor, visit.cell = search.visits[parent].anchor, search.visits[parent].cell

    can_progress = False
    for place in range(len(search.advisors)):
        index = consult(search, search.advisors[place], can_progress)
        if index != NONE:
            can_progress |= search.advisors[place] == PROGRESS
            _enqueue(search, owner, expansion.children[index], _ADVISED_MOVE)
    _queue_batch(search, owner, FIRST_BATCH)


@inlined
def _choose_cell(search: Fess) -> int:
    """By turns the next cell and the best, among those with moves left; or NONE."""
    cells = search.cells
    search.turn += 1
    if search.turn & 1:
        for _ in range(search.cell_count):
            index = search.next_cell if search.next_cell < search.cell_count else 0
            search.next_cell = index + 1
            if cells[index].queue != NONE:
                return index
        return NONE
    best = NONE
    for index in range(search.cell_count):
        if cells[index].queue != NONE and (
            best == NONE or cells[index].features < cells[best].features
        ):
            best = index
    return best


@inlined
def _play(search: Fess, move: Candidate) -> bool:
    """Make a move that was just taken from its queue. Returns whether that expanded a position."""
    owner, priority, kind = move.owner, move.priority, move.kind
    parent = search.visits[owner].node
    node = admit(search, parent, move.origin, move.target, move.direction)
    search.counters.generated += 1
    if search.tree.meeting != NONE:
        return True
    if kind == _LAST_OF_BATCH:
        list_children(search, parent)
        _queue_batch(search, owner, LATER_BATCH)
    if node == NONE or search.tree.nodes[node].visitors & search.visitor:
        return False
    _expand(search, node, priority >> SCORE_BITS, owner, priority & _SCORE_MASK)
    return True


@inlined
def _lacks_room(search: Fess) -> bool:
    if min(spare_nodes(search.tree), spare_candidates(search.heaps)) < ROOM_A_STEP:
        return True
    return search.visit_count == len(search.visits) or search.cell_count == len(search.cells)


@inlined
def _work_done(search: Fess) -> int:
    """In units of one macro move scored, by the measured cost of each kind of step."""
    counters = search.counters
    work = counters.generated + 4 * counters.side_nodes + 32 * counters.nodes
    if search.guide == APPROACHING:
        work += search.approaching.matcher.distances_read // 48
    return work


@entry
def advance(search: Fess, effort: int) -> int:
    tree, counters = search.tree, search.counters
    pause_at = _work_done(search) + effort
    while _work_done(search) < pause_at:
        if counters.nodes >= counters.node_limit:
            return AT_LIMIT
        if _lacks_room(search):
            return NEEDS_ROOM
        if search.next_root < tree.roots:
            if tree.nodes[search.next_root].pulls == search.course.pulls:
                _expand(search, search.next_root, 0, NONE, REJECTED)
            search.next_root += 1
        else:
            if search.cell == NONE or search.cells[search.cell].queue == NONE:
                search.cell = _choose_cell(search)
                if search.cell == NONE:
                    return EXHAUSTED
            cell = search.cells[search.cell]
            move = search.heaps.pool[cell.queue]
            cell.queue = pop_root(search.heaps, cell.queue)
            # A cell keeps its turn until it has brought something new.
            if _play(search, move):
                search.cell = NONE
        if tree.meeting != NONE:
            return SOLVED
        if (
            search.guide == PLANNING
            and search.best_score <= search.expansion.scale.units[PROGRESS] - 1
        ):
            return SOLVED
    return PAUSED
