"""Poor solutions to shorten, and the best scores by a plain search that knows no kernels."""

import heapq
import random

from levels import Position, Push, lurd_of_pushes, replay
from solvers import solve
from tests.solvers.reference import region


def rambling_solution(level, seed, detours=12):
    """Random pushes that keep the level winnable and unwon, then a solver's ending. Or None."""
    rng, position, moves = random.Random(seed), level.start, ""
    ending = solve(level, "ida").solution
    for _ in range(detours if ending else 0):
        reach = region(level, position.boxes, position.player)
        pushes = [
            Push(box, letter)
            for box in sorted(position.boxes)
            for letter, step in level.steps.items()
            if box - step in reach and box + step in level.floor - position.boxes
        ]
        played = replay(level, lurd_of_pushes(level, position, [rng.choice(pushes)]), position)
        if not played.won and (rest := solve(level, "ida", start=played.position).solution):
            position, moves, ending = played.position, moves + played.lurd, rest
    return moves + ending if ending else None


def best_score(level, measure):
    """Moves and pushes of the best win: by `measure`, and then by the other."""
    queue, seen = [((0, 0), 0, 0, level.start)], set()
    while True:
        _, moves, pushes, (player, boxes) = heapq.heappop(queue)
        if pushes and boxes == level.goals:
            return moves, pushes
        if (state := (player, boxes, pushes > 0)) in seen:
            continue
        seen.add(state)
        for step in level.steps.values():
            near, is_push = player + step, player + step in boxes
            if near in level.floor and (not is_push or near + step in level.floor - boxes):
                score = (moves + 1, pushes + is_push)
                after = Position(near, boxes ^ {near, near + step} if is_push else boxes)
                heapq.heappush(queue, (score if measure == "moves" else score[::-1], *score, after))
