"""The optimal search against plain breadth-first searches, by pushes and by moves."""

from collections import Counter

import pytest

from levels import Position, parse
from solvers import Limits, SettingError, configure, solve
from tests.solvers.reference import fewest_pushes, random_level


def fewest_moves(level):
    """The length of the shortest win that takes a push, or None if there is none."""
    layer, seen, moves = [level.start], {level.start}, 0
    while layer:
        moves += 1
        earlier, layer = layer, []
        for position in earlier:
            for step in level.steps.values():
                player, boxes = position.player + step, position.boxes
                if player in boxes:
                    if player + step in boxes or player + step not in level.floor:
                        continue
                    boxes = boxes - {player} | {player + step}
                    if boxes == level.goals:
                        return moves
                if player in level.floor and (child := Position(player, boxes)) not in seen:
                    seen.add(child)
                    layer.append(child)
    return None


REFERENCES = {"pushes": fewest_pushes, "moves": fewest_moves}


def board(rows):
    return parse(rows.replace("|", "\n").replace("-", " "))[0]


@pytest.mark.parametrize("measure", REFERENCES)
def test_verdicts_lengths_and_bounds_match_breadth_first_search(measure):
    settings, seen = configure(optimal=measure), Counter()
    for seed in range(5000, 6200):
        level = random_level(seed, most_boxes=4 if seed % 20 == 0 else 3)
        fewest, starts_solved = REFERENCES[measure](level), level.start.boxes == level.goals
        seen[fewest is None, starts_solved] += 1
        result = solve(level, settings)
        if fewest is None:
            expected = ("solved", 0) if starts_solved else ("unsolvable", None)
            assert (result.status, result.pushes) == expected, level.board
            continue
        assert (getattr(result, measure), result.optimal) == (fewest, measure), level.board
        if result.nodes > 1:
            cut_short = solve(level, settings, limits=Limits(nodes=result.nodes - 1))
            assert cut_short.status == "limit", level.board
            assert cut_short.lower_bound <= fewest, level.board
    assert len(seen) == 4 and min(seen.values()) > 5


def test_fewest_moves_and_fewest_pushes_differ():
    level = board("#######|#---#-#|#--$-@#|#---.##|#-#---#|#######")
    results = [solve(level, configure(optimal=measure)) for measure in ("moves", "pushes")]
    assert [(result.moves, result.pushes) for result in results] == [(9, 4), (11, 2)]


@pytest.mark.parametrize(("measure", "fewest"), [("pushes", 2), ("moves", 6)])
def test_a_level_that_starts_solved_takes_a_push(measure, fewest):
    level = board("#######|#-----#|#-@*--#|#-----#|#######")
    assert getattr(solve(level, configure(optimal=measure)), measure) == fewest


def test_a_search_that_cannot_prove_the_measure_is_refused():
    with pytest.raises(SettingError, match="fewest moves"):
        configure("ida", optimal="moves")
    with pytest.raises(SettingError, match="fewest pushes"):
        configure(preset="paper", optimal="pushes")
