import pytest

import solvers
from levels import load, parse
from tests.command_line import sokotui

EASY = ("generate", "--difficulty", "easy")


def test_output_is_sok_that_reads_back_as_the_levels_of_the_api():
    run = sokotui(*EASY, "--size", "7x6", "--boxes", 2, "--count", 3, "--seed", 5, "--solutions")
    collection = parse(run.out)
    assert (run.status, collection.title) == (0, "Easy 5")
    assert list(collection) == list(solvers.generate("easy", size=(7, 6), boxes=2, count=3, seed=5))


def test_the_title_names_a_fresh_seed_so_that_a_run_can_be_repeated():
    first = sokotui(*EASY).out
    assert not parse(first)[0].records
    assert sokotui(*EASY, "--seed", parse(first).title.split()[1]).out == first


def test_a_file_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "mine.sok"
    assert sokotui(*EASY, "--count", 2, "-o", path).status == 0
    before = load(path)
    refusal = sokotui(*EASY, "-o", path)
    assert refusal.status == 2 and "--force" in refusal.err
    assert sokotui(*EASY, "--boxes", 99, "-o", path, "--force").status == 2
    assert load(path) == before and len(before) == 2
    assert sokotui(*EASY, "-o", path, "--force").status == 0
    assert len(load(path)) == 1


def test_a_run_that_finds_too_few_levels_keeps_them_and_fails(tmp_path):
    run = sokotui(*EASY, "--size", 5, "--count", 500, "--seed", 0, "-o", tmp_path / "few.sok")
    assert run.status == 1 and "no further" in run.err
    assert len(load(tmp_path / "few.sok")) == run.err.count("Wrote")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--size", "big"], "9x8"),
        (["--size", "3X3"], "5 to 20"),
        (["--output", "no/such/folder.sok"], "folder"),
        (["--output", ".", "--force"], "folder"),
    ],
)
def test_bad_requests_are_refused(arguments, cause):
    run = sokotui("generate", *arguments)
    assert (run.status, run.out) == (2, "") and cause in run.err
