"""The clearing game: Sokoban in which a box vanishes as soon as it can reach a target toll-free.

Taking a box away never makes a position harder, so the tolls that this game needs are a lower
bound. It is far smaller than the real one, since it never has to choose an order for the boxes
that are free to go. A probe searches it depth-first: can an allowance of tolls clear these boxes?
"""

from collections.abc import Iterator

from solvers.bounds.patterns import Patterns, penalty_of
from solvers.bounds.routes import Routes, clear_away
from solvers.bounds.tolls import toll_of
from solvers.budget import Budget
from solvers.engine.bits import NONE, copy, count, move_box, next_square
from solvers.engine.board import Board, hash_boxes, player_key
from solvers.engine.counters import NEEDS_ROOM, PAUSED, Counters
from solvers.engine.course import player_after
from solvers.engine.matching import INFINITE
from solvers.engine.moves import Mover, list_moves
from solvers.engine.positions import Positions, intern_position
from solvers.engine.reach import flood
from solvers.jit import Bits, Fixed, Int32, Records, Struct, inlined, kernel

CLEARED, REFUTED, LESSON = range(10, 13)
"""How a probe ends, and how it says that it has refuted a position to learn from."""

_FIRST_CAPACITY = 1024
_FIRST_DEPTH = 64


class Verdict(Struct):
    """What is known of a position with no box free to go."""

    least: Int32
    enough: Int32
    # The first move of the line that `enough` pays for, and the position after it.
    origin: Int32
    target: Int32
    after: Int32
    patterns_seen: Int32


class Clearing(Struct):
    board: Board
    mover: Mover
    counters: Counters
    routes: Routes
    patterns: Patterns
    positions: Positions
    verdicts: Records[Verdict]
    boxes: Bits
    reach: Bits
    child_boxes: Bits
    child_reach: Bits

    def __init__(self, mover: Mover, routes: Routes) -> None:
        self.board = board = mover.course.board
        self.mover = mover
        self.counters = mover.pruner.counters
        self.routes = routes
        self.patterns = Patterns(board)
        self.positions = Positions(board.words, _FIRST_CAPACITY + len(mover.moves))
        self.verdicts = Records(Verdict, len(self.positions.players))
        self.boxes = Bits(board.words)
        self.reach = Bits(board.words)
        self.child_boxes = Bits(board.words)
        self.child_reach = Bits(board.words)


class Option(Struct):
    position: Int32
    toll: Int32
    rank: Int32
    origin: Int32
    target: Int32


class Frame(Struct):
    position: Int32
    allowance: Int32
    next_option: Int32
    end_option: Int32
    least: Int32
    """The least that any option has backed up so far."""
    nodes_before: int


class Probe(Struct):
    game: Clearing
    subject: Bits
    """The boxes to clear."""
    root: int
    depth: int
    frames: Records[Frame]
    options: Records[Option]
    nodes: int
    learns: Fixed
    """If so, it stops with LESSON after each refutation, whose frame is at `depth + 1`."""

    def __init__(self, game: Clearing, *, learns: bool) -> None:
        self.game = game
        self.subject = Bits(game.board.words)
        self.frames = Records(Frame, _FIRST_DEPTH)
        self.options = Records(Option, _FIRST_DEPTH * len(game.mover.moves))
        self.learns = learns

    def make_room(self, budget: Budget) -> Iterator[None]:
        game, most_moves = self.game, len(self.game.mover.moves)
        if self.depth + 2 >= len(self.frames):
            self.frames = budget.grown(self.frames)
            self.options = budget.resized(self.options, len(self.frames) * most_moves)
        if game.positions.count + most_moves + 2 > len(game.verdicts):
            yield from game.positions.grow(budget, most_moves + 2)
            game.verdicts = budget.resized(game.verdicts, len(game.positions.players))


@inlined
def has_room(probe: Probe) -> bool:
    game = probe.game
    is_shallow = probe.depth + 2 < len(probe.frames)
    return is_shallow and game.positions.count + len(game.mover.moves) + 2 <= len(game.verdicts)


@kernel
def _settle(game: Clearing, boxes: Bits, player: int) -> int:
    """Clear away the boxes that are free to go, and return the number of what is left."""
    flood(game.board, boxes, player, game.child_reach)
    clear_away(game.routes, boxes, game.child_reach, game.mover.course.slots.no_boxes)
    player = next_square(game.child_reach, NONE)
    key = hash_boxes(boxes) ^ player_key(player)
    number, is_new = intern_position(game.positions, key, boxes, player)
    if is_new and next_square(boxes, NONE) != NONE:
        game.verdicts[number].enough = INFINITE
    return number


@kernel
def _least_tolls(game: Clearing, number: int) -> int:
    """A position's bound, brought up to date with the patterns."""
    verdict, positions = game.verdicts[number], game.positions
    if verdict.patterns_seen != game.patterns.revision:
        verdict.patterns_seen = game.patterns.revision
        penalty = penalty_of(game.patterns, positions.boxes[number], positions.players[number])
        verdict.least = max(verdict.least, penalty)
    return verdict.least


@kernel
def _descend(probe: Probe, number: int, allowance: int, first: int, last_moved: int) -> None:
    """Start a frame, with its options in the order to try them."""
    game, options = probe.game, probe.options
    mover, boxes, child = game.mover, game.boxes, game.child_boxes
    probe.depth += 1
    frame = probe.frames[probe.depth]
    frame.position, frame.allowance, frame.least = number, allowance, INFINITE
    frame.next_option = frame.end_option = first
    frame.nodes_before = probe.nodes
    probe.nodes += 1
    copy(boxes, game.positions.boxes[number])
    flood(game.board, boxes, game.positions.players[number], game.reach)
    for index in range(list_moves(mover, boxes, game.reach)):
        move = mover.moves[index]
        least = toll = toll_of(game.routes.tolls, move.origin, move.direction)
        if toll <= allowance:
            copy(child, boxes)
            move_box(child, move.origin, move.target)
            player = player_after(mover.course, move.target, move.direction)
            least += penalty_of(game.patterns, child, player)
        if least > allowance:
            frame.least = min(frame.least, least)
            continue
        position = _settle(game, child, player)
        verdict = game.verdicts[position]
        least = max(least, toll + verdict.least)
        rank = least << 10 | count(child) << 1 | (move.origin != last_moved)
        if toll + verdict.enough <= allowance:
            rank = -1
        elif least > allowance:
            frame.least = min(frame.least, least)
            continue
        place = frame.end_option
        while place > first and options[place - 1].rank > rank:
            options[place] = options[place - 1]
            place -= 1
        option = options[place]
        option.position, option.toll, option.rank = position, toll, rank
        option.origin, option.target = move.origin, move.target
        frame.end_option += 1
        if rank < 0:
            return


@inlined
def _record_line(probe: Probe) -> None:
    """The current option of the deepest frame is cleared, and so is every frame."""
    while probe.depth != NONE:
        frame = probe.frames[probe.depth]
        option = probe.options[frame.next_option]
        verdict, after = probe.game.verdicts[frame.position], probe.game.verdicts[option.position]
        if option.toll + after.enough < verdict.enough:
            verdict.enough, verdict.after = option.toll + after.enough, option.position
            verdict.origin, verdict.target = option.origin, option.target
        probe.depth -= 1


@kernel
def start_probe(probe: Probe, player: int, allowance: int) -> int:
    """Take up `subject`, and remove what is free to go. The caller checks `has_room` first."""
    game = probe.game
    probe.depth = NONE
    probe.root = _settle(game, probe.subject, player)
    if _least_tolls(game, probe.root) > allowance:
        return REFUTED
    if game.verdicts[probe.root].enough <= allowance:
        return CLEARED
    _descend(probe, probe.root, allowance, 0, NONE)
    return PAUSED


@kernel
def continue_probe(probe: Probe, most_nodes: int) -> int:
    game = probe.game
    pause_at = probe.nodes + most_nodes
    while probe.depth != NONE:
        frame = probe.frames[probe.depth]
        if _least_tolls(game, frame.position) > frame.allowance:
            probe.depth -= 1
            continue
        if frame.next_option == frame.end_option:
            game.verdicts[frame.position].least = frame.least
            probe.depth -= 1
            if probe.learns:
                return LESSON
            continue
        option = probe.options[frame.next_option]
        least = option.toll + _least_tolls(game, option.position)
        # This test comes first, since the moves after one that clears were never listed.
        if option.toll + game.verdicts[option.position].enough <= frame.allowance:
            _record_line(probe)
            return CLEARED
        if least > frame.allowance:
            frame.least = min(frame.least, least)
            frame.next_option += 1
        elif probe.nodes >= pause_at:
            return PAUSED
        elif not has_room(probe):
            return NEEDS_ROOM
        else:
            left = frame.allowance - option.toll
            _descend(probe, option.position, left, frame.end_option, option.target)
    return REFUTED
