import pytest

from levels import Level, SokobanError
from sokotui.commands.source import select, select_one

FIVE = [Level((), title=str(number)) for number in range(1, 6)]


@pytest.mark.parametrize(
    ("ranges", "numbers"),
    [(None, [1, 2, 3, 4, 5]), ("3", [3]), ("4-5, 1", [4, 5, 1]), ("1-3,2-4", [1, 2, 3, 4])],
)
def test_ranges(ranges, numbers):
    assert select(FIVE, ranges) == [(number, FIVE[number - 1]) for number in numbers]


@pytest.mark.parametrize(
    ("ranges", "cause"),
    [
        ("0", "no level 0"),
        ("1-99999999999", "levels 1 to 5"),
        ("3-1", "backwards"),
        ("", "takes 7"),
        ("one", "'one'"),
    ],
)
def test_bad_ranges_name_their_cause(ranges, cause):
    with pytest.raises(SokobanError, match=cause):
        select(FIVE, ranges)


def test_a_lone_level_needs_no_number():
    assert select_one(FIVE[:1], None) == (1, FIVE[0])
    with pytest.raises(SokobanError, match="--level"):
        select_one(FIVE, None)
