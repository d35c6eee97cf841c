"""One program's try at one level, judged by replaying it."""

from typing import Literal, NamedTuple

from levels import Level, check


class Attempt(NamedTuple):
    status: Literal["solved", "unsolved", "wrong"]
    seconds: float
    moves: int | None = None
    pushes: int | None = None


def judge(level: Level, solution: str | None, seconds: float, allowed_seconds: float) -> Attempt:
    seconds = round(seconds, 6)
    if not solution or seconds > allowed_seconds:
        return Attempt("unsolved", seconds)
    verdict = check(level, solution)
    if verdict.status == "won" and verdict.score:
        return Attempt("solved", seconds, *verdict.score)
    return Attempt("wrong", seconds)
