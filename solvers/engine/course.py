"""A direction of play: pushing boxes to the goals, or pulling them back to their start.

Either way, a box that moves in a direction has the player on one side of it before and after:
behind it for a push, and ahead of it for a pull.
"""

from typing import Self

from solvers.engine.bits import NONE, add, has, next_square
from solvers.engine.board import Board
from solvers.engine.slots import Slots, slot_facing
from solvers.jit import Bits, Fixed, Ints, Rows, Shorts, Struct, inlined, kernel

UNREACHABLE = 2**15 - 1


class Course(Struct):
    board: Board
    slots: Slots
    pulls: Fixed
    side_flip: Fixed
    """`direction ^ side_flip` is the player's side of a box that moves in `direction`."""
    targets: Bits
    player: Fixed
    """Where the player has to end, which decides each box's last slot; or NONE."""
    target_squares: Ints
    live: Bits
    """The squares from which a lone box can reach a target."""
    nearest: Shorts
    """For each slot, the moves that a lone box needs to its nearest target."""
    distance: Rows[Shorts]
    """The same to each target in turn. It has no columns on a level too large to match."""
    has_distances: Fixed
    measured: int
    column: Shorts
    queue: Ints

    def __init__(self, slots: Slots, targets: Bits, *, pulls: bool, has_distances: bool) -> None:
        self.board = board = slots.board
        self.slots = slots
        self.pulls = pulls
        self.side_flip = 0 if pulls else 2
        self.targets = targets
        self.player = board.player if pulls and targets is board.boxes else NONE
        self.target_squares = Ints(board.box_count)
        self.live = Bits(board.words)
        self.nearest = Shorts(slots.count)
        self.has_distances = has_distances
        self.distance = Rows(Shorts, slots.count, board.box_count if has_distances else 0)
        self.column = Shorts(slots.count)
        self.queue = Ints(slots.count)

    def toward(self, boxes: Bits, player: int) -> Self:
        """The same direction of play with another position as its end, not yet measured."""
        pulls, has_distances = bool(self.pulls), bool(self.has_distances)
        course = type(self)(self.slots, boxes, pulls=pulls, has_distances=has_distances)
        course.player = player
        return course


@inlined
def slot_after(course: Course, square: int, direction: int) -> int:
    """The slot of a box that has just arrived on `square`."""
    return course.slots.at[4 * square + (direction ^ course.side_flip)]


@inlined
def player_after(course: Course, square: int, direction: int) -> int:
    return square + course.board.steps[direction ^ course.side_flip]


@inlined
def room_needed(course: Course, box: int, direction: int) -> int:
    """The square that a move needs free, besides the player's: the box's next, or the player's."""
    return box + (course.board.steps[direction] << course.pulls)


@kernel
def spread_back(course: Course, walls: Bits, distance: Shorts, queue: Ints, found: int) -> None:
    """From the first `found` slots of `queue`, find how far every other slot is from one of them.

    `distance` is 0 for those slots and UNREACHABLE elsewhere. `walls` adds to the board's own.
    """
    board, slots = course.board, course.slots
    visited = 0
    while visited < found:
        slot = queue[visited]
        visited += 1
        for side in range(4):
            if slots.sides[slot] >> side & 1:
                origin = slots.square[slot] - board.steps[side ^ course.side_flip]
                if has(walls, origin) or has(walls, slots.square[slot] + board.steps[side]):
                    continue
                earlier = slots.at[4 * origin + side]
                if earlier == NONE or distance[earlier] != UNREACHABLE:
                    continue
                if not has(walls, origin + board.steps[side]):
                    distance[earlier] = min(distance[slot] + 1, UNREACHABLE - 1)
                    queue[found] = earlier
                    found += 1


@kernel
def seed_square(course: Course, square: int, distance: Shorts, queue: Ints, found: int) -> int:
    """Add the slots of `square` to the seeds of `spread_back`, and return their new count."""
    for side in range(4):
        slot = course.slots.at[4 * square + side]
        if slot != NONE and distance[slot] != 0:
            distance[slot] = 0
            queue[found] = slot
            found += 1
    return found


@inlined
def forget_distances(distance: Shorts) -> None:
    for slot in range(len(distance)):
        distance[slot] = UNREACHABLE


@kernel
def _measure_to(course: Course, first: int, last: int, distance: Shorts) -> None:
    forget_distances(distance)
    found = 0
    for index in range(first, last):
        target = course.target_squares[index]
        if course.player != NONE:
            course.queue[found] = slot_facing(course.slots, target, course.player)
            distance[course.queue[found]] = 0
            found += 1
        else:
            found = seed_square(course, target, distance, course.queue, found)
    spread_back(course, course.slots.no_boxes, distance, course.queue, found)


@kernel
def _find_live_squares(course: Course) -> None:
    target = NONE
    for index in range(course.board.box_count):
        target = next_square(course.targets, target)
        course.target_squares[index] = target
    _measure_to(course, 0, course.board.box_count, course.nearest)
    for slot in range(course.slots.count):
        if course.nearest[slot] != UNREACHABLE:
            add(course.live, course.slots.square[slot])


@kernel
def measure_distances(course: Course, effort: int) -> bool:
    """Fill in the distances for about `effort` slots. Returns whether all are done."""
    if course.measured == 0:
        _find_live_squares(course)
    while course.has_distances and course.measured < course.board.box_count:
        _measure_to(course, course.measured, course.measured + 1, course.column)
        for slot in range(course.slots.count):
            course.distance[slot][course.measured] = course.column[slot]
        course.measured += 1
        effort -= course.slots.count
        if effort <= 0:
            return False
    return True
