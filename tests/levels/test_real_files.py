import csv
from collections import Counter

import pytest

from levels import check, load, parse, to_sok


def test_every_file_has_its_count_and_survives_export(shared):
    with (shared / "files" / "INDEX.tsv").open(encoding="utf-8") as index:
        counts = {row["file"]: int(row["levels"]) for row in csv.DictReader(index, delimiter="\t")}
    broken = {}
    for name, count in counts.items():
        collection = load(shared / "files" / name)
        assert len(collection) == count, name
        assert parse(to_sok(collection)) == collection, name
        if numbers := [number for number, level in enumerate(collection, 1) if level.error]:
            broken[name] = numbers
    assert broken == {
        "sharpen_merged.slc": [133],
        "jsoko_parsing.sok": [10],
        "mixed_variants.sok": [4, 5, 6, 7, 8, 9, 10],
    }


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        ("microban_original.txt", {1: "1", 44: "Duh!", 45: "45"}),
        ("microban_simplesok.xsb", {1: "1", 2: "2", 155: "155"}),
        ("dushi06_starrows.txt", {1: "ten move", 51: "turtle play"}),
        ("microcosmos_cp1252.sok", {1: "Microcosmos 1", 40: "Microcosmos 40"}),
        ("chrysalis01_dashes.sok", {1: "The Tap"}),
        ("jsoko_titles.sok", {1: "Title 1", 2: "Title 2", 3: "Title 3", 4: "#50 (3)"}),
    ],
)
def test_titles(shared, name, titles):
    collection = load(shared / "files" / name)
    assert {number: collection[number - 1].title for number in titles} == titles


def test_embedded_solutions_win(shared):
    collection = load(shared / "files" / "original_solutions.sok")
    verdicts = (check(level, record.moves) for level in collection for record in level.records)
    assert Counter(verdict.status for verdict in verdicts) == {"won": 193, "unfinished": 3}
