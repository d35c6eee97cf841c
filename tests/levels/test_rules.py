import pytest

from levels import (
    IllegalMoveError,
    InvalidLevelError,
    Level,
    MalformedMovesError,
    Record,
    check,
    parse_moves,
    replay,
    solutions,
)
from tests.boards import level

CORRIDOR = level("6#|#@$-.#|6#")


@pytest.mark.parametrize(
    ("board", "not_yet", "win"),
    [
        ("6#|#4-#|#+$--#|#4-#|6#", "urrd", "urrdL"),
        ("7#|#@-.$-#|#5-#|7#", "rr", "rrdrruL"),
        ("7#|#5-#|#-@*--#|#5-#|7#", "u", "RurrdL"),
        ("5#--*|#@$.#|5#", "", "R"),
    ],
)
def test_what_wins(board, not_yet, win):
    assert not replay(level(board), not_yet).won
    assert replay(level(board), win.lower())[1:] == (win, sum(map(str.isupper, win)), True)


def test_beyond_an_open_border_is_wall():
    board = level("5#|#.$-#|3#@#")
    assert replay(board, "uL").won
    with pytest.raises(IllegalMoveError, match=r"move 1 \(d\) walks into a wall"):
        replay(board, "d")


def test_a_box_does_not_push_another():
    with pytest.raises(IllegalMoveError, match="into another box"):
        replay(level("8#|#-@$*.-#|8#"), "r")


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("5#|#-$.#|5#", "no player"),
        ("6#|#@$.@#|6#", "2 players"),
        ("6#|#@$$.#|6#", "2 boxes but 1 goal"),
        ("5#|#@--#|5#", "no boxes"),
    ],
)
def test_an_illegal_board_names_its_fault(board, cause):
    with pytest.raises(InvalidLevelError, match=cause):
        replay(level(board), "")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("2(u2(lD))", "ulDlDulDlD"),
        ("3dr1\r\n0R", "dddr" + "R" * 10),
        (" l u\tr\xa0d\n", "lurd"),
        ("> rR\n> dD", "rRdD"),
        ("rR*uu", "rR"),
        ("", ""),
        ("(" * 32 + "r" + ")" * 32, "r"),
    ],
)
def test_typed_moves(typed, plain):
    assert parse_moves(typed) == plain


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("rrx", "character 3 of the moves is 'x'"),
        ("r3", "nothing after it"),
        ("2(r", "never closed"),
        ("r)", "closes no group"),
        ("0r", "zero"),
        ("r*r*r", "more than one"),
        ("[]LL", "reverse"),
        ("10000001r", "limit of 10,000,000"),
        ("9" * 5000 + "r", "limit of 10,000,000"),
        ("999(999(999(r)))", "limit of 10,000,000"),
        ("(" * 33 + "r" + ")" * 33, "more than 32 deep"),
    ],
    ids=lambda value: value[:20],
)
def test_malformed_moves(typed, cause):
    with pytest.raises(MalformedMovesError, match=cause):
        parse_moves(typed)


def test_ten_million_moves_are_allowed():
    assert len(parse_moves("5000000(lr)")) == 10_000_000


@pytest.mark.parametrize(
    ("moves", "status", "score", "solution"),
    [
        ("2r", "won", (2, 2), "RR"),
        ("RRll", "won", (2, 2), "RR"),
        ("R*R", "unfinished", (1, 1), None),
        ("RRR", "illegal", None, None),
        ("R?", "illegal", None, None),
        ("[rr]LL", "won", (2, 2), "RR"),
        ("[]rrLL", "won", (2, 2), "RR"),
        ("[rr]L[l][r]L", "won", (4, 2), "RlrR"),
        ("[rr]L", "unfinished", (1, 1), None),
        ("[r]L", "illegal", None, None),
        ("[rrr]", "illegal", None, None),
        ("[rr", "illegal", None, None),
    ],
)
def test_a_record_is_what_its_replay_shows(moves, status, score, solution):
    verdict = check(CORRIDOR, moves)
    assert (verdict.status, verdict.score, verdict.solution) == (status, score, solution)


def test_only_winning_records_are_solutions():
    records = Record("R", "Solution"), Record("rr"), Record("[rr]LL")
    assert solutions(Level(CORRIDOR.rows, records=records)) == ["RR", "RR"]


def test_par_comes_from_the_notes():
    noted = Level(CORRIDOR.rows, notes="Go right.\nPar: 33/8")
    assert (noted.par, noted.remarks, CORRIDOR.par) == ((33, 8), "Go right.", None)
