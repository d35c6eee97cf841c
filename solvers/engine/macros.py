"""Macro moves: everywhere that one box can be taken while the others stay put."""

from levels import Push
from solvers.engine.bits import NONE, add, has, remove
from solvers.engine.board import DIRECTIONS, is_free, sides_in
from solvers.engine.course import UNREACHABLE, Course, room_needed, slot_after
from solvers.engine.reach import flood
from solvers.engine.sides import Clumps, gather_clumps, group_of, side_groups
from solvers.jit import Bits, Bytes, Int8, Int32, Records, Struct, entry, inlined, kernel


class Stop(Struct):
    """A place where the box can be left, with one of the regions that the player can end in."""

    square: Int32
    pushes: Int32
    earlier: Int32
    """The stop one push before."""
    direction: Int8
    sides: Int8
    """The sides of the box that the player can then reach."""
    cuts: Int8
    """How many more regions there are with the box here than without it."""


class Macros(Struct):
    course: Course
    clumps: Clumps
    """Those of the other boxes, after `list_stops`."""
    stops: Records[Stop]
    visited_sides: Bytes
    boxes: Bits
    reach: Bits

    def __init__(self, course: Course) -> None:
        board = course.board
        self.course = course
        self.clumps = Clumps(board)
        self.stops = Records(Stop, 4 * board.squares)
        self.visited_sides = Bytes(board.squares)
        self.boxes = Bits(board.words)
        self.reach = Bits(board.words)

    def route(
        self, boxes: Bits, player: int, origin: int, target: int, direction: int
    ) -> list[Push]:
        """The fewest pushes for one macro move, in the level's terms and in the order of play.

        The move ends as after a step in `direction`. Pulls come back as the pushes that undo them.
        """
        board, pulls = self.course.board, self.course.pulls
        self.boxes.array[:] = boxes.array
        index = _find_stop(self, player, origin, target, direction)
        pushes = []
        while index > 0:
            square, _, index, last_step, _, _ = self.stops.array[index].item()
            if pulls:
                pushes.append(Push(board.to_level(square), DIRECTIONS[last_step ^ 2]))
            else:
                box = square - board.steps[last_step]
                pushes.append(Push(board.to_level(box), DIRECTIONS[last_step]))
        return pushes if pulls else pushes[::-1]


@inlined
def can_move(course: Course, boxes: Bits, reach: Bits, box: int) -> bool:
    """Whether the box has a first move. It saves `list_stops` on most boxes of a crowded level."""
    board = course.board
    for direction in range(4):
        if (
            has(reach, box + board.steps[direction ^ course.side_flip])
            and is_free(board, boxes, room_needed(course, box, direction))
            and has(course.live, box + board.steps[direction])
        ):
            return True
    return False


@kernel
def list_stops(macros: Macros, boxes: Bits, reach: Bits, origin: int) -> int:
    """Fill `macros.stops` breadth-first, and return their number. Stop 0 is where the box is."""
    course, stops, visited_sides = macros.course, macros.stops, macros.visited_sides
    board = course.board
    remove(boxes, origin)
    gather_clumps(macros.clumps, boxes)
    sides = sides_in(board, reach, origin)
    first = stops[0]
    first.square, first.pushes, first.earlier, first.sides = origin, 0, NONE, sides
    first.cuts = side_groups(macros.clumps, origin)[1]
    visited_sides[origin] = sides

    visited, found = 0, 1
    while visited < found:
        stop = stops[visited]
        for side in range(4):
            direction = side ^ course.side_flip
            square = stop.square + board.steps[direction]
            if (
                stop.sides >> side & 1
                and not visited_sides[square] >> side & 1
                and is_free(board, boxes, room_needed(course, stop.square, direction))
                and course.nearest[slot_after(course, square, direction)] != UNREACHABLE
            ):
                groups, cuts = side_groups(macros.clumps, square)
                visited_sides[square] |= group_of(groups, side)
                onward = stops[found]
                onward.square, onward.pushes, onward.earlier = square, stop.pushes + 1, visited
                onward.direction, onward.sides, onward.cuts = (
                    direction,
                    group_of(groups, side),
                    cuts,
                )
                found += 1
        visited += 1

    for index in range(found):
        visited_sides[stops[index].square] = 0
    add(boxes, origin)
    return found


@entry
def _find_stop(macros: Macros, player: int, origin: int, target: int, direction: int) -> int:
    flood(macros.course.board, macros.boxes, player, macros.reach)
    for index in range(list_stops(macros, macros.boxes, macros.reach, origin)):
        stop = macros.stops[index]
        if stop.square == target and stop.sides >> (direction ^ macros.course.side_flip) & 1:
            return index
    return NONE
