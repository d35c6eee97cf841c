"""Random levels with a heap of boxes and one store of goals. Most cannot be solved."""

import random

from levels import Level


def store_level(seed, boxes=5, width=8, height=6):
    rng = random.Random(seed)
    while True:
        cells = [["#" if rng.random() < 0.22 else " " for _ in range(width)] for _ in range(height)]
        cells[rng.randrange(height)][rng.randrange(width)] = "@"
        plan = Level(tuple(map("".join, cells)))
        if len(plan.floor) >= 5 * boxes:
            break

    def by_distance(centre, squares, blur):
        def distance(square):
            x, y = plan.coordinates(square)
            return abs(x - centre[0]) + abs(y - centre[1]) + blur * rng.random()

        return sorted(sorted(squares), key=distance)

    squares = by_distance(plan.coordinates(rng.choice(sorted(plan.floor))), plan.floor, 2)
    goals = set(squares[:boxes])
    heap = plan.coordinates(rng.choice(squares[boxes:]))
    pushable = [
        square
        for square in squares
        if any({square - step, square + step} <= plan.floor for step in plan.steps.values())
    ]
    placed = set(by_distance(heap, pushable, 5)[:boxes])
    player = rng.choice([square for square in squares if square not in placed])
    for square in squares:
        x, y = plan.coordinates(square)
        piece = "$*" if square in placed else "@+" if square == player else " ."
        cells[y][x] = piece[square in goals]
    return Level(tuple(map("".join, cells)))
