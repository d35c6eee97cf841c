"""The rules of Sokoban: what a move does, and what wins."""

import re
from typing import NamedTuple

from levels.errors import IllegalMoveError, MalformedMovesError
from levels.level import Level, Position, Score

_NOT_A_MOVE = re.compile("[^lurdLURD]")
_AS_PUSH = {letter: letter.upper() for letter in "lurd"}


class Replay(NamedTuple):
    """Where a run of moves ends. `lurd` has a capital for each push, and for no other move."""

    position: Position
    lurd: str
    pushes: int
    won: bool

    @property
    def moves(self) -> int:
        return len(self.lurd)

    @property
    def score(self) -> Score:
        return Score(self.moves, self.pushes)


def replay(
    level: Level, moves: str, start: Position | None = None, *, until_won: bool = False
) -> Replay:
    """Play plain LURD, in either case, from `start` or the level's own start.

    A win takes at least one push, so a level that starts solved is not won by walking.
    With `until_won`, any moves after the first win are left out.
    """
    player, start_boxes = start or level.start
    boxes, floor, steps = set(start_boxes), level.floor, level.steps
    if foreign := _NOT_A_MOVE.search(moves):
        number = foreign.start() + 1
        raise MalformedMovesError(f"move {number} is {foreign[0]!r}, not one of l, u, r and d")
    letters = moves.lower()
    played = list(letters)
    pushes = 0
    for index, letter in enumerate(letters):
        step = steps[letter]
        player += step
        if player in boxes:
            beyond = player + step
            if beyond in boxes or beyond not in floor:
                obstacle = "another box" if beyond in boxes else "a wall"
                raise IllegalMoveError(f"move {index + 1} ({letter}) pushes a box into {obstacle}")
            boxes.remove(player)
            boxes.add(beyond)
            pushes += 1
            played[index] = _AS_PUSH[letter]
            if until_won and beyond in level.goals and boxes == level.goals:
                del played[index + 1 :]
                break
        elif player not in floor:
            raise IllegalMoveError(f"move {index + 1} ({letter}) walks into a wall")
    position = Position(player, frozenset(boxes) if pushes else start_boxes)
    return Replay(position, "".join(played), pushes, won=pushes > 0 and boxes == level.goals)
