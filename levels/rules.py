"""The rules of Sokoban: what a move does, and what wins."""

from typing import NamedTuple

from levels.errors import IllegalMoveError, MalformedMovesError
from levels.level import Level, Position


class Replay(NamedTuple):
    """Where a run of moves ends. `lurd` has a capital for each push, and for no other move."""

    position: Position
    lurd: str
    pushes: int
    won: bool

    @property
    def moves(self) -> int:
        return len(self.lurd)


def replay(level: Level, moves: str, start: Position | None = None) -> Replay:
    """Play plain LURD, in either case, from `start` or the level's own start.

    A win takes at least one push, so a level that starts solved is not won by walking.
    """
    player, start_boxes = start or level.start
    boxes, floor, steps = set(start_boxes), level.floor, level.steps
    played = []
    pushes = 0
    for number, letter in enumerate(moves.lower(), 1):
        if letter not in steps:
            raise MalformedMovesError(f"move {number} is {letter!r}, not one of l, u, r and d")
        step = steps[letter]
        player += step
        if player not in floor:
            raise IllegalMoveError(f"move {number} ({letter}) walks into a wall")
        if player in boxes:
            if player + step in boxes or player + step not in floor:
                obstacle = "another box" if player + step in boxes else "a wall"
                raise IllegalMoveError(f"move {number} ({letter}) pushes a box into {obstacle}")
            boxes.remove(player)
            boxes.add(player + step)
            pushes += 1
            letter = letter.upper()
        played.append(letter)
    position = Position(player, frozenset(boxes) if pushes else start_boxes)
    return Replay(position, "".join(played), pushes, won=pushes > 0 and boxes == level.goals)
