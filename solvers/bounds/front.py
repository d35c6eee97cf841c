"""A best-first search from one end of a level: from its start by pushes, or its goals by pulls.

A position's priority is its cost, plus the matching to the far end, plus the amount by which the
matching back to this end falls short of that cost (BAE*: Sadhukhan, 2012). Priorities never fall
along a path, so a closed position has its least cost, and the front bounds every other position.
"""

from collections.abc import Iterator

from levels import Push
from solvers.bounds.heap import Heap, drop_first, enqueue, first_number, first_priority
from solvers.bounds.sets import pushes_between
from solvers.bounds.steps import Stepper, list_steps
from solvers.budget import Budget
from solvers.deadlocks.pruner import Pruner
from solvers.engine.bits import NONE, copy, move_box, subtract
from solvers.engine.board import Board, box_key, hash_boxes, player_key
from solvers.engine.counters import MATCHING, Counters
from solvers.engine.course import Course, slot_after
from solvers.engine.matching import INFINITE, Matcher, cost_after, match_boxes
from solvers.engine.moves import Mover, list_moves
from solvers.engine.positions import (
    Positions,
    find_position,
    intern_position,
    prefetch_position,
    room_left,
)
from solvers.engine.puzzle import Puzzle, Sliced
from solvers.engine.reach import flood
from solvers.jit import Bits, Fixed, Int32, Ints, Longs, Records, Rows, Struct, inlined, kernel
from solvers.reports import Measure

ANY_JUMP = 2**20
"""As the length of a move: a move against a matcher's course can shorten a distance by anything."""
_CLOSED = -(2**31)
_FIRST_CAPACITY = 256


class Node(Struct):
    cost: Int32
    parent: Int32
    ahead: Int32
    """The matching to the far end."""
    behind: Int32
    """The matching back to this end, until the node is closed."""


class Front(Struct):
    board: Board
    stepper: Stepper
    counters: Counters
    onward: Matcher
    homeward: Matcher
    matchings: Rows[Ints]
    most_steps: Fixed
    positions: Positions
    nodes: Records[Node]
    heap: Heap
    boxes: Bits
    keys: Longs

    def __init__(self, stepper: Stepper, homeward: Course) -> None:
        self.board = board = stepper.board
        self.stepper = stepper
        self.counters = stepper.mover.pruner.counters
        self.onward = Matcher(stepper.mover.course)
        self.homeward = Matcher(homeward)
        self.matchings = self.onward.matchings(2)
        self.most_steps = len(stepper.steps)
        capacity = _FIRST_CAPACITY + self.most_steps
        self.positions = Positions(board.words, capacity)
        self.nodes = Records(Node, capacity)
        self.heap = Heap(capacity)
        self.boxes = Bits(board.words)
        self.keys = Longs(self.most_steps)

    def make_room(self, budget: Budget) -> Iterator[None]:
        if self.heap.size + self.most_steps > len(self.heap.items):
            self.heap.items = budget.grown(self.heap.items, self.most_steps)
        if self.positions.count + self.most_steps > len(self.nodes):
            yield from self.positions.grow(budget, self.most_steps)
            self.nodes = budget.resized(self.nodes, len(self.positions.players))

    def pushes(self, node: int) -> list[Push]:
        """The pushes between this end and a node, in the order of play."""
        line = []
        while node != NONE:
            line.append(node)
            node = self.nodes[node].parent
        boxes = self.positions.boxes.array[line]
        if self.onward.course.pulls:
            return pushes_between(self.board, boxes)
        return pushes_between(self.board, [self.board.boxes.array, *boxes[::-1]])


def new_front(
    puzzle: Puzzle, counters: Counters, measure: Measure, *, pulls: bool, knows_sides: bool = True
) -> Sliced[Front]:
    course = yield from puzzle.course(pulls=pulls, knows_sides=knows_sides)
    homeward = yield from puzzle.course(pulls=not pulls, knows_sides=knows_sides)
    pairs = yield from puzzle.pairs(course)
    # A PI-corral reorders pushes, which changes the walks between them.
    mover = Mover(Pruner(pairs, counters, corrals=measure == "pushes"), "off")
    front = Front(Stepper(mover, counts_moves=measure == "moves"), homeward)
    puzzle.budget.claim(front.positions.boxes.nbytes)
    return front


@inlined
def has_room(front: Front) -> bool:
    queue_room = len(front.heap.items) - front.heap.size
    node_room = len(front.nodes) - front.positions.count
    return min(queue_room, node_room, room_left(front.positions)) >= front.most_steps


@inlined
def is_closed(node: Node) -> bool:
    return node.behind == _CLOSED


@inlined
def _open(front: Front, number: int, cost: int, parent: int) -> None:
    node = front.nodes[number]
    node.cost, node.parent = cost, parent
    enqueue(front.heap, 2 * cost + node.ahead - node.behind, number)


@kernel
def _open_children(front: Front, parent: int, cost: int, player: int, ceiling: int) -> None:
    """Open the positions one step from `front.boxes` that may lead to a total below `ceiling`."""
    boxes, steps = front.boxes, front.stepper.steps
    onward, homeward = front.matchings[0], front.matchings[1]
    ahead = match_boxes(front.onward, onward, boxes, player)
    if ahead == INFINITE or cost + ahead >= ceiling:
        return
    match_boxes(front.homeward, homeward, boxes, player)
    found = list_steps(front.stepper, boxes, player)
    boxes_key = hash_boxes(boxes)
    for index in range(found):
        step = steps[index]
        moved = box_key(step.origin) ^ box_key(step.target)
        front.keys[index] = boxes_key ^ moved ^ player_key(step.player)
        prefetch_position(front.positions, front.keys[index])
    for index in range(found):
        step = steps[index]
        move_box(boxes, step.origin, step.target)
        number, is_new = intern_position(front.positions, front.keys[index], boxes, step.player)
        move_box(boxes, step.target, step.origin)
        child = front.nodes[number]
        if is_new:
            slot = slot_after(front.onward.course, step.target, step.direction)
            child.cost = INFINITE
            child.ahead = cost_after(front.onward, onward, step.origin, slot, 1)
            if child.ahead == INFINITE:
                front.counters.prunes[MATCHING] += 1
                continue
            child.behind = cost_after(front.homeward, homeward, step.origin, slot, ANY_JUMP)
        if cost + step.length < min(child.cost, ceiling - child.ahead):
            _open(front, number, cost + step.length, parent)


@inlined
def _open_endings(front: Front) -> None:
    """Open each solved position that a push can lead to."""
    board, stepper, boxes = front.board, front.stepper, front.boxes
    copy(boxes, board.goals)
    copy(stepper.reach, board.floor)
    subtract(stepper.reach, boxes)
    for index in range(list_moves(stepper.mover, boxes, stepper.reach)):
        player = stepper.mover.moves[index].target
        if not stepper.counts_moves:
            player = flood(board, boxes, player, stepper.reach)
        key = hash_boxes(boxes) ^ player_key(player)
        number, is_new = intern_position(front.positions, key, boxes, player)
        if is_new:
            node = front.nodes[number]
            node.cost = INFINITE
            node.ahead = match_boxes(front.onward, front.matchings[0], boxes, player)
            if node.ahead != INFINITE:
                _open(front, number, 0, NONE)


@kernel
def start_front(front: Front) -> None:
    """The start itself is no node, so that a level that starts solved still takes a push."""
    if front.onward.course.pulls:
        _open_endings(front)
    else:
        copy(front.boxes, front.board.boxes)
        _open_children(front, NONE, 0, front.board.player, INFINITE)


@inlined
def least_priority(front: Front) -> int:
    """No position that is not closed has a lower one."""
    return first_priority(front.heap) if front.heap.size else INFINITE


@kernel
def close_next(front: Front, ceiling: int) -> int:
    """Close the open node of least priority, and return it. The caller checks `has_room` first."""
    heap, positions = front.heap, front.positions
    number = first_number(heap)
    drop_first(heap)
    front.nodes[number].behind = _CLOSED
    copy(front.boxes, positions.boxes[number])
    _open_children(front, number, front.nodes[number].cost, positions.players[number], ceiling)
    while heap.size and is_closed(front.nodes[first_number(heap)]):
        drop_first(heap)
    return number


@inlined
def bound_beyond(front: Front, key: int, boxes: Bits, player: int, ahead: int, behind: int) -> int:
    """A lower bound on the cost between this end and any position, given its two matchings."""
    number = find_position(front.positions, key, boxes, player)
    if number != NONE and is_closed(front.nodes[number]):
        return front.nodes[number].cost
    if front.heap.size == 0:
        return INFINITE
    return (least_priority(front) + behind - ahead + 1) // 2
