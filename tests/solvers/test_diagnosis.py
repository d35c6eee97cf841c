import re
from collections import Counter

import pytest

from levels import Level, Position
from solvers import dead_squares, diagnose
from tests.boards import level
from tests.solvers.reference import fewest_pushes, random_level, successors


def marked(board):
    """A level, and its boxes that are marked: `X` for one off a goal, and `O` for one on."""
    picture = level(board)
    puzzle = level(board.replace("X", "$").replace("O", "*"))
    return puzzle, {
        puzzle.square(mark.start(), y)
        for y, row in enumerate(picture.rows)
        for mark in re.finditer("[XO]", row)
    }


@pytest.mark.parametrize(
    ("kind", "board"),
    [
        ("dead_square", "7#|#X4-#|#--$..#|#@4-#|7#"),
        ("dead_square", "7#|#--X--#|#-$...#|#@-X--#|7#"),
        ("dead_square", "9#|5#3-#|#3-X-@.#|5#3-#|9#"),
        ("freeze", "8#|#.-XX-.#|#6-#|#@-$-.-#|8#"),
        ("freeze", "8#|#6-#|#-X*-.-#|#-**3-#|#@3-$.#|8#"),
        ("pair", "10#|#@-X-X-..#|#-8#|#-$.#|5#"),
        ("matching", "12#|#.-X-X-X--.#|#10-#|#@-$-..4-#|#10-#|12#"),
    ],
)
def test_the_boxes_at_fault_are_blamed_and_no_others(kind, board):
    puzzle, at_fault = marked(board)
    deadlock = diagnose(puzzle, puzzle.start)
    assert (deadlock.kind, deadlock.boxes) == (kind, at_fault)


def can_be_placed(puzzle, position):
    """Whether these boxes, with no others on the board, can all reach goals."""
    seen = {position}
    for current in (queue := [position]):
        if current.boxes <= puzzle.goals:
            return True
        fresh = set(successors(puzzle, current)) - seen
        seen |= fresh
        queue += fresh
    return False


def test_the_blamed_boxes_are_lost_by_themselves():
    kinds = set()
    for seed in range(700):
        puzzle = random_level(seed, most_boxes=4)
        for position in [puzzle.start, *sorted(successors(puzzle, puzzle.start))[:2]]:
            if not (deadlock := diagnose(puzzle, position)):
                continue
            kinds.add(deadlock.kind)
            board = puzzle.at(position).board
            if deadlock.kind in ("freeze", "corral"):
                # These also rest on boxes that are on goals, or on goals that stay empty.
                assert position.boxes != puzzle.goals and not fewest_pushes(puzzle, position), board
            else:
                assert not can_be_placed(puzzle, Position(position.player, deadlock.boxes)), board
    assert kinds >= {"dead_square", "freeze", "pair", "corral"}


def test_a_thorough_diagnosis_finds_more_and_is_never_wrong():
    kinds = Counter()
    for seed in range(600):
        puzzle = random_level(seed, most_boxes=5)
        for position in [puzzle.start, *sorted(successors(puzzle, puzzle.start))[:3]]:
            deadlock = diagnose(puzzle, position, thorough=True)
            if deadlock and not diagnose(puzzle, position):
                kinds[deadlock.kind] += 1
                assert deadlock.boxes and deadlock.boxes <= position.boxes
                assert fewest_pushes(puzzle, position) is None, puzzle.at(position).board
    assert kinds.keys() >= {"packing", "corral"}


def test_boxes_that_only_a_search_shows_to_be_stuck_are_blamed():
    puzzle, at_fault = marked(
        "3-6#|4#@--.#|#--#--#.#|#--X-##.#|#--X3#.#|##X-3#-#|-#3-$--#|-#O5-#|-8#"
    )
    assert diagnose(puzzle, puzzle.start) is None
    deadlock = diagnose(puzzle, puzzle.start, thorough=True)
    assert (deadlock.kind, deadlock.boxes) == ("pattern", at_fault)
    assert fewest_pushes(puzzle) is None


def test_dead_squares_are_those_from_which_a_lone_box_is_lost():
    for seed in range(100):
        puzzle = random_level(seed)
        assert dead_squares(puzzle) == {
            box
            for box in puzzle.floor
            if not any(
                can_be_placed(puzzle, Position(box + step, frozenset({box})))
                for step in puzzle.steps.values()
                if box + step in puzzle.floor
            )
        }


def test_squares_are_named_as_the_level_names_them_despite_decoration():
    puzzle = Level(("", "*   #####", "    #$@.#", "    #####"))
    assert diagnose(puzzle, puzzle.start).boxes == dead_squares(puzzle) == {puzzle.square(5, 2)}
