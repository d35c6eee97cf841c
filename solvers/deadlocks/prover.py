"""The slower deadlock proofs behind one door, for positions that a search is about to expand."""

from solvers.deadlocks.freeze import Freezer, find_frozen
from solvers.deadlocks.pairs import PairTable
from solvers.deadlocks.patterns import LostPatterns, matches_pattern
from solvers.deadlocks.pens import STAYS_SHUT, UNKNOWN, Pen, learn_from_pen, search_pen
from solvers.deadlocks.walled import Walled, is_packed_wrongly, lacks_targets
from solvers.engine.bits import (
    NONE,
    clear,
    copy,
    count,
    has,
    hash_bits,
    is_subset,
    next_square,
    shifted,
    unite,
)
from solvers.engine.board import beside, player_key
from solvers.engine.counters import CORRAL, MATCHING, PACKING, PATTERN, Counters
from solvers.engine.course import Course
from solvers.engine.positions import Positions, forget_positions, intern_position, room_left
from solvers.engine.reach import extend_region, first_free_outside, flood
from solvers.jit import Bits, Ints, Struct, inlined, kernel, lowest_bit

_CACHE_BYTES = 8 << 20
_FIRST_BUDGET = 24
"""Positions for a sub-search. One that ends unknown gets more if its question keeps coming up."""
_FIRST_RETRY = 64
_BUDGET_A_QUESTION = 4
_MOST_BUDGET = 512
_MOST_WHOLE_FLOOR_BUDGET = 4096
_MOST_KEPT_BOXES = 16
_MOST_WHOLE_FLOOR_BOXES = 48
"""With more, a sub-search would not run dry, and one attempt could overrun a time limit."""
_SETTLED = -1
_LOST = -2


class Prover(Struct):
    course: Course
    counters: Counters
    freezer: Freezer
    walled: Walled
    pens: Pen
    whole_floor: Pen
    patterns: LostPatterns
    questions: Positions
    """The sub-searches so far, by their boxes and the player's region."""
    answers: Ints
    """_SETTLED, _LOST, or how often a question with no answer has come up."""
    core: Bits
    fence: Bits
    kept: Bits
    seen: Bits
    merged: Bits
    region: Bits

    def __init__(self, pairs: PairTable, counters: Counters) -> None:
        self.course = course = pairs.course
        board = course.board
        self.counters = counters
        self.freezer = Freezer(course)
        self.walled = Walled(course)
        self.patterns = LostPatterns(board)
        self.pens = Pen(pairs, counters, self.patterns, _MOST_BUDGET, is_wide=False)
        size = min(_MOST_WHOLE_FLOOR_BUDGET, _CACHE_BYTES // (16 * board.words))
        self.whole_floor = Pen(pairs, counters, self.patterns, size, is_wide=True)
        self.whole_floor.zone.array[:] = board.floor.array & ~course.targets.array
        capacity = 1 << (_CACHE_BYTES // (8 * board.words + 24)).bit_length() - 1
        self.questions = Positions(board.words, capacity)
        self.answers = Ints(capacity)
        for name in ("core", "fence", "kept", "seen", "merged", "region"):
            setattr(self, name, Bits(board.words))


@kernel
def _outline_pen(prover: Prover, boxes: Bits, core: Bits) -> None:
    """Choose the boxes to keep round `core`, the zone that they live in, and the area to open."""
    board, pens, fence, kept = prover.course.board, prover.pens, prover.fence, prover.kept
    widened = prover.region
    for word in range(board.words):
        widened[word] = core[word] | shifted(core, word, -1) | shifted(core, word, 1)
    for word in range(board.words):
        around = shifted(widened, word, -board.stride) | shifted(widened, word, board.stride)
        fence[word] = (widened[word] | around) & boxes[word]
    for word in range(board.words):
        nearby = beside(board, fence, word) & board.floor[word]
        kept[word] = fence[word] | nearby & boxes[word] | prover.freezer.frozen[word]
        pens.zone[word] = core[word] | fence[word] | nearby
        pens.area[word] = pens.zone[word] if prover.course.pulls else core[word] | fence[word]


@kernel
def _is_pen_shut(prover: Prover, boxes: Bits, core: Bits, player: int) -> bool:
    _outline_pen(prover, boxes, core)
    kept = prover.kept
    if is_subset(prover.fence, prover.course.targets):
        return False
    if count(kept) - count(prover.freezer.frozen) > _MOST_KEPT_BOXES:
        return False
    if room_left(prover.questions) == 0:
        forget_positions(prover.questions)
    player = flood(prover.course.board, kept, player, prover.region)
    key = hash_bits(kept) ^ player_key(player) ^ hash_bits(prover.pens.area)
    question, is_new = intern_position(prover.questions, key, kept, player)
    asked = 0 if is_new else prover.answers[question]
    if asked < 0:
        return asked == _LOST
    asked += 1
    prover.answers[question] = asked
    if not is_new and (asked < _FIRST_RETRY or asked & asked - 1):
        return False
    budget = min(max(_FIRST_BUDGET, _BUDGET_A_QUESTION * asked), _MOST_BUDGET)
    verdict = search_pen(prover.pens, kept, player, budget)
    if verdict != UNKNOWN or budget == _MOST_BUDGET:
        prover.answers[question] = _LOST if verdict == STAYS_SHUT else _SETTLED
    if verdict == STAYS_SHUT:
        learn_from_pen(prover.pens, kept, player, budget)
    return verdict == STAYS_SHUT


@inlined
def _annex_neighbours(prover: Prover, boxes: Bits, reach: Bits) -> bool:
    """Set `merged` to the core and the closed regions beside its fence. Were there any?"""
    board, merged = prover.course.board, prover.merged
    copy(merged, prover.core)
    grew = False
    for word in range(board.words):
        closed = (
            beside(board, prover.fence, word) & board.floor[word] & ~(boxes[word] | reach[word])
        )
        while closed & ~merged[word]:
            extend_region(board, boxes, (word << 6) + lowest_bit(closed & ~merged[word]), merged)
            grew = True
    return grew


@kernel
def has_shut_pen(prover: Prover, boxes: Bits, reach: Bits) -> bool:
    """Whether a sub-search proves a deadlock. It expects `prover.freezer` to be up to date."""
    board, player = prover.course.board, next_square(reach, NONE)
    copy(prover.seen, reach)
    seed = first_free_outside(board, boxes, prover.seen)
    if prover.course.pulls:
        # Pulling draws boxes in round the player, so the pen that matters is the player's own.
        return seed != NONE and _is_pen_shut(prover, boxes, reach, player)
    while seed != NONE:
        clear(prover.core)
        extend_region(board, boxes, seed, prover.core)
        unite(prover.seen, prover.core)
        if _is_pen_shut(prover, boxes, prover.core, player):
            return True
        if _annex_neighbours(prover, boxes, reach):  # noqa: SIM102
            if _is_pen_shut(prover, boxes, prover.merged, player):
                return True
        seed = first_free_outside(board, boxes, prover.seen)
    return False


@kernel
def is_proved_lost(prover: Prover, boxes: Bits, reach: Bits, moved: int) -> bool:
    """Whether a position that passed the quick tests is lost. `moved` is the last box to move."""
    frozen, prunes = prover.freezer.frozen, prover.counters.prunes
    if matches_pattern(prover.patterns, boxes, next_square(reach, NONE)):
        prunes[PATTERN] += 1
        return True
    find_frozen(prover.freezer, boxes)
    if lacks_targets(prover.walled, boxes, frozen, reach):
        prunes[MATCHING] += 1
        return True
    is_whole = count(boxes) == prover.course.board.box_count
    if is_whole and has(frozen, moved) and is_packed_wrongly(prover.walled, boxes, frozen):
        prunes[PACKING] += 1
        return True
    if has_shut_pen(prover, boxes, reach):
        prunes[CORRAL] += 1
        return True
    return False


@kernel
def search_relaxed(prover: Prover, boxes: Bits, player: int, budget: int) -> int:
    """Search the whole level, letting each box vanish on a target unless it is frozen there."""
    kept, pen = prover.kept, prover.whole_floor
    find_frozen(prover.freezer, boxes)
    for word in range(len(boxes)):
        kept[word] = boxes[word] & ~prover.course.targets[word] | prover.freezer.frozen[word]
    if count(kept) > _MOST_WHOLE_FLOOR_BOXES:
        return UNKNOWN
    verdict = search_pen(pen, kept, player, budget)
    if verdict == STAYS_SHUT:
        prover.counters.prunes[PATTERN] += 1
        learn_from_pen(pen, kept, player, budget)
    return verdict
