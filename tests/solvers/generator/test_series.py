import re
from itertools import islice

import pytest

from levels import Level, replay
from solvers import GenerationError, SettingError, generate
from solvers.generator.grades import GRADES
from solvers.generator.series import shape_of
from tests.boards import level as board
from tests.solvers.reference import fewest_pushes


def rating_of(level):
    """Points, box changes, detours and traps."""
    return tuple(map(int, re.findall(r"\d+", level.remarks)))


@pytest.mark.parametrize(
    ("difficulty", "size", "boxes", "count"),
    [
        ("easy", (7, 6), 2, 8),
        ("easy", (12, 9), 1, 2),
        ("easy", (20, 5), 2, 2),
        ("medium", (8, 8), 3, 3),
        ("hard", (7, 7), 4, 1),
    ],
)
def test_levels_meet_the_request(difficulty, size, boxes, count):
    levels = list(generate(difficulty, size=size, boxes=boxes, count=count, seed=1))
    assert len({shape_of(level) for level in levels}) == count
    for level in levels:
        assert level.width <= size[0] and level.height <= size[1]
        assert len(level.start.boxes) == boxes and level.start.boxes != level.goals
        played = replay(level, level.records[0].moves)
        assert played.won and played.score == level.par
        assert played.pushes == fewest_pushes(level), level.board
        assert rating_of(level)[0] in GRADES[difficulty].points
        for square in level.floor - level.goals:
            ways_out = sum(square + step in level.floor for step in level.steps.values())
            assert ways_out > 1, level.board


def test_a_seed_gives_the_same_levels_everywhere():
    (level,) = generate("easy", seed=7)
    assert level.rows == board("---#####|####@--#|#------#|#--$$--#|####-..#|---#####").rows


def test_a_longer_series_starts_with_the_shorter_one_and_seeds_differ():
    first_two = list(generate("easy", count=2, seed=3))
    assert list(islice(generate("easy", count=10**9, seed=3), 2)) == first_two
    assert next(generate("easy", seed=-3)).rows != first_two[0].rows


def test_turned_and_mirrored_levels_have_one_shape():
    level = board("4#|#-.3#|#-$@-#|#4-#|6#")
    padded = [row.ljust(level.width) for row in level.rows]
    mirrored = Level(tuple(row[::-1].rstrip() for row in padded))
    transposed = Level(tuple(map("".join, zip(*padded, strict=True))))
    other_start = board("4#|#-+3#|#--$-#|#4-#|6#")
    other_goal = board("4#|#.-3#|#-$@-#|#4-#|6#")
    for twin in (mirrored, transposed, Level(level.rows[::-1]), other_start):
        assert shape_of(twin) == shape_of(level)
    assert shape_of(other_goal) != shape_of(level)


def test_a_frame_with_few_levels_runs_out_instead_of_repeating_them():
    made = []
    with pytest.raises(GenerationError, match="no further easy level"):
        made.extend(generate("easy", size=(5, 5), count=500))
    assert len({shape_of(level) for level in made}) == len(made) > 0


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"difficulty": "brutal"}, "one of easy"),
        ({"size": (4, 9)}, "5 to 20"),
        ({"size": (9, 1000)}, "5 to 20"),
        ({"boxes": 0}, "2 to 8 boxes"),
        ({"difficulty": "expert", "boxes": 2}, "4 to 10 boxes"),
        ({"size": (6, 6), "boxes": 7}, "16 squares .* need 28"),
        ({"difficulty": "expert", "size": (6, 6)}, "16 squares"),
        ({"count": 0}, "at least 1"),
    ],
)
def test_impossible_requests_are_refused_before_any_search(request_, cause):
    with pytest.raises(SettingError, match=cause):
        generate(**request_)
