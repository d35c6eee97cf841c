"""Lists and scores a position's macro moves, and turns a chosen one into a node."""

from solvers.deadlocks.prover import is_proved_lost
from solvers.deadlocks.pruner import choose_boxes, is_deadlocked
from solvers.engine.bits import NONE, add, copy, next_square, remove
from solvers.engine.board import hash_boxes
from solvers.engine.course import player_after
from solvers.engine.macros import can_move, list_stops
from solvers.engine.reach import extend_region, first_free_outside, flood
from solvers.engine.sides import count_joined_walls, walls_joined
from solvers.engine.tree import ALIVE, LOST, UNTESTED, reach_node
from solvers.fess.features import LOOPS, REGIONS, REJECTED, weigh
from solvers.fess.guides.approaching import begin_approaching, score_approaching
from solvers.fess.guides.packing import score_packing
from solvers.fess.guides.planning import VANISHES, begin_planning, score_planning
from solvers.fess.guides.spreading import score_spreading
from solvers.fess.state import APPROACHING, PACKING, PLANNING, SPREADING, Fess
from solvers.jit import inlined, kernel, lowest_bit

_MOST_STOPS = 1 << 20
"""For one position, to keep to a time limit. A box that vanishes has many, and leaves one child."""


@inlined
def _count_regions(search: Fess) -> int:
    board, boxes, seen = search.course.board, search.expansion.boxes, search.child_reach
    copy(seen, search.expansion.reach)
    regions = 1
    seed = first_free_outside(board, boxes, seen)
    while seed != NONE:
        regions += 1
        extend_region(board, boxes, seed, seen)
        seed = first_free_outside(board, boxes, seen)
    return regions


@kernel
def _add_moves_of(search: Fess, origin: int, regions: int) -> bool:
    """Add one box's moves, after staying put as a yardstick. Returns whether the box vanishes."""
    expansion, macros = search.expansion, search.macros
    boxes, scale, first = expansion.boxes, expansion.scale, expansion.count
    stops = list_stops(macros, boxes, expansion.reach, origin)
    search.counters.generated += stops - 1
    search.work += 2 + search.course.board.box_count // 4
    if first + stops > len(expansion.children):
        search.dropped_moves = True
        stops = len(expansion.children) - first
    if stops < 2:
        return False
    remove(boxes, origin)
    regions -= macros.stops[0].cuts
    loops = count_joined_walls(macros.clumps)
    for index in range(stops):
        stop = macros.stops[index]
        direction = stop.direction if index else lowest_bit(stop.sides) ^ search.course.side_flip
        add(boxes, stop.square)
        if index == 0 or not is_deadlocked(search.pruner, boxes, stop.square, direction):
            child = expansion.children[expansion.count]
            expansion.count += 1
            child.origin, child.target, child.direction = origin, stop.square, direction
            child.pushes, child.may_explore, child.is_taken = (
                stop.pushes,
                macros.stops[0].cuts > 0,
                False,
            )
            child.score = weigh(scale, REGIONS, regions + stop.cuts)
            child.score += weigh(scale, LOOPS, loops + walls_joined(macros.clumps, stop.square))
        remove(boxes, stop.square)

    vanishes = False
    if search.guide == PACKING:
        score_packing(search.packing, expansion, first)
    elif search.guide == SPREADING:
        score_spreading(search.spreading, expansion, first)
    elif search.guide == APPROACHING:
        score_approaching(search.approaching, expansion, first)
    else:
        bare_score = weigh(scale, REGIONS, regions) + weigh(scale, LOOPS, loops)
        vanishes = score_planning(search.planning, expansion, first, bare_score)
    add(boxes, origin)
    if not vanishes:
        expansion.score = expansion.children[first].score
        expansion.children[first].score = REJECTED
    return vanishes


@kernel
def list_children(search: Fess, node: int) -> None:
    """Fill `search.expansion`. A node's children always come out the same, in the same order."""
    course, expansion, tree = search.course, search.expansion, search.tree
    boxes = expansion.boxes
    expansion.node, expansion.count, expansion.score = node, 0, REJECTED
    copy(boxes, tree.positions.boxes[node])
    player = flood(course.board, boxes, tree.positions.players[node], expansion.reach)
    if search.guide == PLANNING:
        begin_planning(search.planning, expansion, tree)
    elif search.guide == APPROACHING:
        begin_approaching(search.approaching, expansion, player)
    regions = _count_regions(search)
    search.work += 16 * regions
    choose_boxes(search.pruner, boxes, expansion.reach, search.chosen)
    any_vanishes = False
    generated_before = search.counters.generated
    box = next_square(search.chosen, NONE)
    while box != NONE:
        stops_listed = search.counters.generated - generated_before
        if expansion.count + 1 >= len(expansion.children) or stops_listed > _MOST_STOPS:
            search.dropped_moves = True
            break
        if can_move(course, boxes, expansion.reach, box):
            any_vanishes |= _add_moves_of(search, box, regions)
        box = next_square(search.chosen, box)
    if any_vanishes:
        for index in range(expansion.count):
            if expansion.children[index].direction < VANISHES:
                expansion.children[index].score = REJECTED


@kernel
def make_move(search: Fess, parent: int, origin: int, target: int, direction: int) -> None:
    """Set `child_boxes` and `child_reach` to where a move leads."""
    boxes = search.child_boxes
    copy(boxes, search.tree.positions.boxes[parent])
    remove(boxes, origin)
    if direction < VANISHES:
        add(boxes, target)
    player = player_after(search.course, target, direction & 3)
    flood(search.course.board, boxes, player, search.child_reach)


@kernel
def admit(search: Fess, parent: int, origin: int, target: int, direction: int) -> int:
    """The node that a move leads to, or NONE if the slow tests prove it lost."""
    tree, boxes, reach = search.tree, search.child_boxes, search.child_reach
    make_move(search, parent, origin, target, direction)
    node = reach_node(
        tree, boxes, hash_boxes(boxes), reach, parent, origin, target, direction, False
    )
    record = tree.nodes[node]
    if record.health == UNTESTED and tree.meeting == NONE:
        is_lost = direction < VANISHES and is_proved_lost(search.prover, boxes, reach, target)
        record.health = LOST if is_lost else ALIVE
    return NONE if record.health == LOST else node
