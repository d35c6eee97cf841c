"""Deadlocks that show once the boxes frozen on targets count as walls."""

from solvers.engine.bits import (
    NONE,
    clear,
    copy,
    count,
    equal,
    has,
    hash_bits,
    is_subset,
    next_square,
    shifted,
    unite,
)
from solvers.engine.board import is_free, sides_in
from solvers.engine.course import Course
from solvers.engine.matching import INFINITE, Matcher, match_boxes
from solvers.engine.prospects import WORD, Prospector, can_match, find_prospects, prospects_from
from solvers.engine.reach import extend_region, first_free_outside, flood
from solvers.engine.slots import slot_facing
from solvers.jit import Bits, Ints, Longs, Rows, Struct, kernel, lowest_bit

_CACHE_BYTES = 1 << 20


class Walled(Struct):
    course: Course
    prospector: Prospector
    # A direct-mapped cache of prospects, by the set of frozen boxes.
    cached_walls: Rows[Bits]
    cached_prospects: Rows[Longs]
    cached_targets: Ints
    matcher: Matcher
    matchings: Rows[Ints]
    region: Bits
    seen: Bits
    left: Bits

    def __init__(self, course: Course) -> None:
        board = course.board
        self.course = course
        self.prospector = Prospector(course)
        size = max(1, _CACHE_BYTES // (32 * board.squares))
        self.cached_walls = Rows(Bits, size, board.words, fill=NONE)
        self.cached_prospects = Rows(Longs, size, 4 * board.squares)
        self.cached_targets = Ints(size)
        self.matcher = Matcher(course)
        self.matchings = self.matcher.matchings(1)
        self.region = Bits(board.words)
        self.seen = Bits(board.words)
        self.left = Bits(board.words)


@kernel
def lacks_targets(walled: Walled, boxes: Bits, frozen: Bits, reach: Bits) -> bool:
    """Whether the boxes that can still move cannot each reach a target of their own."""
    course, prospector = walled.course, walled.prospector
    board = course.board
    place = (hash_bits(frozen) & 2**62 - 1) % len(walled.cached_walls)
    prospects = walled.cached_prospects[place]
    if not equal(walled.cached_walls[place], frozen):
        copy(walled.cached_walls[place], frozen)
        walled.cached_targets[place] = find_prospects(prospector, frozen, course.targets, prospects)

    player = next_square(reach, NONE)
    movable = 0
    box = next_square(boxes, NONE)
    while box != NONE:
        if not has(frozen, box):
            sides = sides_in(board, reach, box)
            if sides == 0:
                sides = course.slots.sides[slot_facing(course.slots, box, player)]
            wish = prospects_from(prospects, box, sides)
            if wish == 0:
                return True
            prospector.wishes[movable & WORD - 1] = wish
            movable += 1
        box = next_square(boxes, box)
    if walled.cached_targets[place] <= WORD:
        return not can_match(prospector, movable)
    if count(boxes) < board.box_count:
        return False
    # Too many targets for one word: match on the bare board instead.
    return match_boxes(walled.matcher, walled.matchings[0], boxes, player) == INFINITE


@kernel
def _unpack(walled: Walled, frozen: Bits, player: int) -> None:
    """From the finished position, delete each box that could be moved back. `left` is the rest."""
    course, left, region = walled.course, walled.left, walled.region
    board = course.board
    copy(left, course.targets)
    flood(board, left, player, region)
    unite(walled.seen, region)
    deleted_any = True
    while deleted_any:
        deleted_any = False
        for word in range(board.words):
            undoable = 0
            for direction in range(4):
                step = board.steps[direction]
                if course.pulls:
                    room = shifted(board.floor, word, -step) & ~shifted(left, word, -step)
                else:
                    room = shifted(region, word, 2 * step)
                undoable |= shifted(region, word, step) & room
            undoable &= left[word] & ~frozen[word]
            left[word] &= ~undoable
            while undoable:
                deleted_any = True
                extend_region(board, left, (word << 6) + lowest_bit(undoable), region)
                undoable &= undoable - 1


@kernel
def is_packed_wrongly(walled: Walled, boxes: Bits, frozen: Bits) -> bool:
    """The retrograde test: whether some empty target could never have a box moved onto it last."""
    course = walled.course
    board = course.board
    clear(walled.seen)
    if course.pulls:
        if not is_free(board, course.targets, board.player):
            return False
        _unpack(walled, frozen, board.player)
        return not is_subset(walled.left, boxes)
    player = first_free_outside(board, course.targets, walled.seen)
    while player != NONE:
        _unpack(walled, frozen, player)
        if is_subset(walled.left, boxes):
            return False
        player = first_free_outside(board, course.targets, walled.seen)
    return True
