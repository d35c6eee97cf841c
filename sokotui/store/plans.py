"""Rejoining a known solution from any position that lies along it."""

from levels import Level, Position, walk


def rest_of(level: Level, start: Position, lurd: str, position: Position) -> str | None:
    """The end of a solution from `start`, from the last point at which `position` can join it.

    The boxes must stand as they do there, and the player must be able to walk to the next push.
    """
    steps, player = level.steps, start.player
    misplaced = set(start.boxes ^ position.boxes)
    joints = []
    for index, letter in enumerate(lurd):
        step = steps[letter.lower()]
        if letter.isupper():
            if not misplaced:
                joints.append((index, player))
            misplaced ^= {player + step, player + 2 * step}
        player += step
    for index, square in reversed(joints):
        approach = walk(level, position.boxes, position.player, square)
        if approach is not None:
            return approach + lurd[index:]
    return None
