"""Planning: pull the boxes off the goals, and let each vanish once it is safely out.

A box vanishes by using up a token, which is a square where a box starts. Only those of the sink
count: the largest group between which a lone box can travel freely. So the plan that comes out
works for whichever box the forward search has at hand.
"""

from solvers.engine.bits import (
    NONE,
    add,
    clear,
    copy,
    count,
    count_common,
    has,
    next_square,
    remove,
)
from solvers.engine.course import UNREACHABLE, Course
from solvers.engine.prospects import WORD, Prospector, can_match, find_prospects, prospects_from
from solvers.engine.tree import Tree
from solvers.fess.expansion import Expansion
from solvers.fess.features import DISTANCE, MOST_DISTANCE, PROGRESS, STRAYS, Child, weigh
from solvers.fess.guides.remoteness import total_remoteness
from solvers.jit import (
    Bits,
    Ints,
    Longs,
    Struct,
    entry,
    inlined,
    kernel,
)

VANISHES = 4
"""Added to the direction of a pull that ends by taking its box off the board."""
_SHORTEST_TRIP = 3
"""A box that goes less far has hardly left the goals, so the plan would say nothing of it."""
_DEAD_END = 4096
_LONGEST_TRIP = 2048
_REMOTENESS_UNIT = 8
"""Keeps a sum over all boxes and goals within the feature's range."""


class Planning(Struct):
    pushing: Course
    prospector: Prospector
    farthest_first: bool
    """Which box leaves first when nothing else decides: the longest trip, or the shortest."""
    remoteness: Ints
    """How far a square is from the goals, summed over those that a box there can reach."""
    free_prospects: Longs
    prospects: Longs
    tokens: Bits
    sink: Bits
    token_squares: Ints

    def __init__(self, pushing: Course, pulling: Course, *, farthest_first: bool) -> None:
        board = pushing.board
        self.pushing = pushing
        self.prospector = Prospector(pulling)
        self.farthest_first = farthest_first
        self.remoteness = Ints(board.squares)
        self.free_prospects = Longs(4 * board.squares)
        self.prospects = Longs(4 * board.squares)
        self.tokens = Bits(board.words)
        self.sink = Bits(board.words)
        self.token_squares = Ints(WORD)
        _survey(self)


@entry
def _survey(guide: Planning) -> None:
    pushing = guide.pushing
    board, slots = pushing.board, pushing.slots
    find_prospects(guide.prospector, slots.no_boxes, board.boxes, guide.free_prospects)
    for slot in range(slots.count):
        square, distances = slots.square[slot], pushing.distance[slot]
        total = 0
        for goal in range(len(distances)):
            total += distances[goal] if distances[goal] != UNREACHABLE else 0
        guide.remoteness[square] = max(guide.remoteness[square], total // _REMOTENESS_UNIT)


@kernel
def _find_sink(guide: Planning, expansion: Expansion) -> None:
    prospects, squares = guide.prospects, guide.token_squares
    find_prospects(guide.prospector, expansion.boxes, guide.tokens, prospects)
    known = 0
    token = next_square(guide.tokens, NONE)
    while token != NONE and known < WORD:
        if not has(expansion.boxes, token):
            squares[known] = token
            guide.prospector.wishes[known] = prospects_from(prospects, token, 15)
            known += 1
        token = next_square(guide.tokens, token)
    reaches = guide.prospector.wishes
    largest = 0
    clear(guide.sink)
    for token in range(known):
        group = 0
        for other in range(known):
            group += reaches[token] >> other & reaches[other] >> token & 1
        if group > largest:
            largest = group
            clear(guide.sink)
        if group == largest:
            add(guide.sink, squares[token])


@kernel
def begin_planning(guide: Planning, expansion: Expansion, tree: Tree) -> None:
    copy(guide.tokens, tree.board.boxes)
    node = expansion.node
    while node != NONE:
        if tree.nodes[node].direction >= VANISHES:
            remove(guide.tokens, tree.nodes[node].target)
        node = tree.nodes[node].parent
    _find_sink(guide, expansion)


@kernel
def _leaves_a_matching(guide: Planning, boxes: Bits, spent: int) -> bool:
    """Whether the other boxes can do without the token on `spent`."""
    pulling = guide.prospector.course
    if pulling.board.box_count > WORD:
        return True
    unspent = 0
    for index in range(pulling.board.box_count):
        token = pulling.target_squares[index]
        unspent |= (token != spent and has(guide.tokens, token)) << index
    known = 0
    box = next_square(boxes, NONE)
    while box != NONE:
        guide.prospector.wishes[known] = prospects_from(guide.free_prospects, box, 15) & unspent
        known += 1
        box = next_square(boxes, box)
    return can_match(guide.prospector, known)


@inlined
def _reluctance(guide: Planning, child: Child) -> int:
    """A box that is off the goals leaves first, and one in a dead end last."""
    board = guide.pushing.board
    if not has(board.goals, child.origin):
        return 0
    walls = 0
    for side in range(4):
        walls += not has(board.floor, child.origin + board.steps[side])
    trip = min(child.pushes, _LONGEST_TRIP - 1)
    return _DEAD_END * (walls == 3) + (_LONGEST_TRIP - trip if guide.farthest_first else trip)


@kernel
def score_planning(guide: Planning, expansion: Expansion, first: int, bare_score: int) -> bool:
    """If the box can vanish, that becomes its only move, and the result is True."""
    boxes, scale, children = expansion.boxes, expansion.scale, expansion.children
    goals = expansion.course.board.goals
    left, on_goals = count(boxes), count_common(boxes, goals)
    for index in range(expansion.count - 1, first - 1, -1):
        child = children[index]
        if child.pushes < _SHORTEST_TRIP and left:
            break
        if (
            has(guide.sink, child.target)
            and child.pushes
            and _leaves_a_matching(guide, boxes, child.target)
        ):
            child.direction += VANISHES
            child.score = bare_score + weigh(scale, PROGRESS, left) + weigh(scale, STRAYS, on_goals)
            child.score += weigh(scale, DISTANCE, _reluctance(guide, child))
            children[first] = child
            expansion.count = first + 1
            return True
    nearness = MOST_DISTANCE - total_remoteness(guide.remoteness, boxes)
    for index in range(first, expansion.count):
        child = children[index]
        child.score += weigh(scale, PROGRESS, left + 1)
        child.score += weigh(scale, STRAYS, on_goals + has(goals, child.target))
        child.score += weigh(scale, DISTANCE, nearness - guide.remoteness[child.target])
    return False
