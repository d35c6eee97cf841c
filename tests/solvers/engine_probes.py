"""Entry points that let tests call the engine's kernels one at a time."""

from solvers.engine.board import Board, hash_boxes, player_key
from solvers.engine.matching import Matcher, cost_after, match_boxes, rematch
from solvers.engine.positions import Positions, find_position, intern_position
from solvers.engine.reach import flood, flood_after_move
from solvers.engine.sides import Clumps, gather_clumps, side_groups
from solvers.engine.slots import Slots, slot_facing
from solvers.jit import Bits, Ints, Struct, entry


class Scratch(Struct):
    boxes: Bits
    region: Bits
    matching: Ints


@entry
def reach_of(board: Board, scratch: Scratch, player: int) -> int:
    return flood(board, scratch.boxes, player, scratch.region)


@entry
def reach_after(
    board: Board, before: Scratch, after: Scratch, origin: int, target: int, player: int
) -> None:
    flood_after_move(board, after.boxes, before.region, origin, target, player, after.region)


@entry
def groups_at(clumps: Clumps, scratch: Scratch, square: int) -> tuple[int, int]:
    gather_clumps(clumps, scratch.boxes)
    return side_groups(clumps, square)


@entry
def slot_of(slots: Slots, box: int, player: int) -> int:
    return slot_facing(slots, box, player)


@entry
def match(matcher: Matcher, scratch: Scratch, player: int) -> int:
    return match_boxes(matcher, scratch.matching, scratch.boxes, player)


@entry
def repair(matcher: Matcher, scratch: Scratch, box: int, slot: int) -> tuple[int, int]:
    """The cost that is foreseen after one move, and the cost once it is made."""
    foreseen = cost_after(matcher, scratch.matching, box, slot, 1)
    return foreseen, rematch(matcher, scratch.matching, box, slot, 1)


@entry
def look_up(positions: Positions, scratch: Scratch, player: int, mask: int, adds: bool) -> int:
    """The position's number. `mask` keeps only some bits of its hash, to force collisions."""
    key = (hash_boxes(scratch.boxes) ^ player_key(player)) & mask
    if adds:
        return intern_position(positions, key, scratch.boxes, player)[0]
    return find_position(positions, key, scratch.boxes, player)
