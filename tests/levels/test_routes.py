import random
from heapq import heappop, heappush

import pytest

from levels import BoxRoutes, IllegalMoveError, Level, Push, lurd_of_pushes, replay, walk
from tests.boards import level


def random_level(rng):
    """A board with no outer wall, so that routes run along open edges too."""
    while True:
        width, height = rng.randint(3, 8), rng.randint(3, 7)
        cells = rng.choices("# *", (3, 12, 1), k=width * height)
        cells[rng.randrange(len(cells))] = "@"
        candidate = Level(tuple("".join(cells[y * width :][:width]) for y in range(height)))
        if not candidate.error:
            return candidate


def cheapest_by_single_moves(board, box, may_push=True):
    """(pushes, moves) to every (box, player), by a search that shares nothing with the product."""
    free = board.floor - (board.start.boxes - {box})
    costs, queue = {}, [(0, 0, box, board.start.player)]
    while queue:
        pushes, moves, box, player = heappop(queue)
        if (box, player) not in costs:
            costs[box, player] = pushes, moves
            for step in board.steps.values():
                if player + step != box and player + step in free:
                    heappush(queue, (pushes, moves + 1, box, player + step))
                elif player + step == box and box + step in free and may_push:
                    heappush(queue, (pushes + 1, moves + 1, box + step, box))
    return costs


def test_walks_are_shortest():
    rng = random.Random(1)
    for _ in range(150):
        board = random_level(rng)
        player, boxes = board.start
        costs = cheapest_by_single_moves(board, min(boxes), may_push=False)
        for target in range(-2, board.stride * board.height + 2):
            route = walk(board, boxes, player, target)
            if (min(boxes), target) in costs:
                assert (0, len(route)) == costs[min(boxes), target]
                assert replay(board, route).position == (target, boxes)
            else:
                assert route is None


def test_box_routes_have_the_fewest_pushes_then_moves():
    rng = random.Random(2)
    routes_checked = 0
    for _ in range(400):
        board = random_level(rng)
        box = rng.choice(sorted(board.start.boxes))
        costs = cheapest_by_single_moves(board, box)
        routes = BoxRoutes(board, board.start, box)
        assert routes.targets == {square for square, _ in costs} - {box}
        for target in routes.targets:
            result = replay(board, routes.to(target))
            assert result.position.boxes == board.start.boxes - {box} | {target}
            best = min(cost for (square, _), cost in costs.items() if square == target)
            assert (result.pushes, result.moves) == best
            routes_checked += 1
    assert routes_checked > 1000


def test_a_box_may_have_to_pass_its_target_and_return():
    board = level("9#|#@$-.3-#|5#-$-#|4-#-.-#|4-5#")
    routes = BoxRoutes(board, board.start, board.square(2, 1))
    assert routes.to(board.square(4, 1)) == "RR"
    assert routes.to(board.square(2, 1)) == ""
    assert routes.to(board.square(0, 0)) is None
    assert replay(board, routes.to(board.square(1, 1))).pushes == 9


def test_the_walk_across_a_huge_level():
    board = level("|".join(["81#", "#@$.76-#", *["#79-#"] * 78, "81#"]))
    assert len(walk(board, board.start.boxes, board.start.player, board.square(79, 79))) == 156


def test_pushes_are_joined_by_walks():
    board = level("6#|#4-#|#+$--#|#4-#|6#")
    assert lurd_of_pushes(board, board.start, [Push(board.square(2, 2), "l")]) == "urrdL"


@pytest.mark.parametrize("push", [Push(0, "r"), Push(21, "r"), Push(22, "r")])
def test_an_impossible_push_is_refused(push):
    board = level("8#|#6-#|#-@$*.-#|8#")
    with pytest.raises(IllegalMoveError, match="push 1"):
        lurd_of_pushes(board, board.start, [push])
