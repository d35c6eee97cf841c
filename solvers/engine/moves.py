"""The move generator: the single pushes, or pulls, that no quick test proves to be lost."""

from typing import Literal

from solvers.deadlocks.pruner import Pruner, choose_boxes, is_deadlocked, lands_dead
from solvers.engine.bits import has, move_box, shifted
from solvers.engine.board import is_corridor, is_free
from solvers.engine.course import Course, room_needed, slot_after
from solvers.jit import Bits, Fixed, Int16, Int32, Records, Struct, inlined, kernel, lowest_bit

Tunnels = Literal["off", "safe", "forced"]
_NO_TUNNELS, _SAFE_TUNNELS, _FORCED_TUNNELS = range(3)


class Move(Struct):
    """One box goes from `origin` to `target` in `pushes` steps, the last in `direction`."""

    origin: Int32
    target: Int32
    pushes: Int32
    direction: Int16


class Mover(Struct):
    course: Course
    pruner: Pruner
    tunnels: Fixed
    moves: Records[Move]
    """What `list_moves` found."""
    chosen: Bits

    def __init__(self, pruner: Pruner, tunnels: Tunnels) -> None:
        self.course = course = pruner.course
        self.pruner = pruner
        self.tunnels = _NO_TUNNELS if course.pulls else ("off", "safe", "forced").index(tunnels)
        self.moves = Records(Move, 4 * course.board.box_count)
        self.chosen = Bits(course.board.words)


@inlined
def _carries_on(mover: Mover, square: int, direction: int) -> bool:
    """Whether a box that was pushed onto `square` is in a tunnel, and goes on at once."""
    course = mover.course
    board = course.board
    if mover.tunnels == _NO_TUNNELS or has(board.goals, square):
        return False
    if mover.tunnels == _FORCED_TUNNELS:
        behind = square - board.steps[direction]
        return is_corridor(board, square, direction) and is_corridor(board, behind, direction)
    # The player can get to no other side, so nothing beyond can change before this push is made.
    return course.slots.sides[slot_after(course, square, direction)] == 1 << (direction ^ 2)


@kernel
def list_moves(mover: Mover, boxes: Bits, reach: Bits) -> int:
    """Fill `mover.moves` for the player's `reach`, and return their number."""
    course, pruner = mover.course, mover.pruner
    board = course.board
    choose_boxes(pruner, boxes, reach, mover.chosen)
    found = 0
    for word in range(board.words):
        if mover.chosen[word] == 0:
            continue
        for direction in range(4):
            step = board.steps[direction]
            faced = mover.chosen[word] & shifted(reach, word, step if course.pulls else -step)
            while faced:
                origin = (word << 6) + lowest_bit(faced)
                faced &= faced - 1
                if not is_free(board, boxes, room_needed(course, origin, direction)):
                    continue
                pruner.counters.generated += 1
                target, pushes = origin + step, 1
                while _carries_on(mover, target, direction) and is_free(
                    board, boxes, target + step
                ):
                    target += step
                    pushes += 1
                if lands_dead(pruner, target, direction):
                    continue
                move_box(boxes, origin, target)
                if not is_deadlocked(pruner, boxes, target, direction):
                    move = mover.moves[found]
                    move.origin, move.target = origin, target
                    move.pushes, move.direction = pushes, direction
                    found += 1
                move_box(boxes, target, origin)
    return found
