import re
from pathlib import Path

from levels import parse, solutions

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_example_file():
    (level,) = parse(example("text"))
    assert (level.title, level.author, level.par) == ("Short", "Ann", (2, 2))
    assert solutions(level) == ["RR"]
