"""Shortest walks, and the LURD that carries out a list of pushes."""

from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from typing import NamedTuple

from levels.errors import IllegalMoveError
from levels.level import Level, Position


class Push(NamedTuple):
    """The box on square `box` moves one square in `direction`, one of `lurd`."""

    box: int
    direction: str


def walk(level: Level, boxes: AbstractSet[int], origin: int, target: int) -> str | None:
    """The shortest walk that moves no box, or None if there is none."""
    floor, steps = level.floor, level.steps
    last_letter = {origin: ""}
    queue = [origin]
    for square in queue:
        if target in last_letter:
            break
        for letter, step in steps.items():
            beside = square + step
            if beside not in last_letter and beside in floor and beside not in boxes:
                last_letter[beside] = letter
                queue.append(beside)
    if target not in last_letter:
        return None
    letters = []
    while target != origin:
        letters.append(last_letter[target])
        target -= steps[letters[-1]]
    return "".join(reversed(letters))


def lurd_of_pushes(level: Level, start: Position, pushes: Iterable[Push]) -> str:
    """Join pushes with the shortest walks between them."""
    player, boxes = start.player, set(start.boxes)
    parts = []
    for number, (box, direction) in enumerate(pushes, 1):
        step = level.steps[direction]
        approach = walk(level, boxes, player, box - step) if box in boxes else None
        if approach is None:
            raise IllegalMoveError(f"the player cannot make push {number}")
        parts.append(approach + direction.upper())
        boxes.remove(box)
        boxes.add(box + step)
        player = box
    return "".join(parts)
