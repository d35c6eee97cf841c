"""A level's result as a JSON object or a line, and a batch's results as a summary."""

from collections import Counter
from collections.abc import Sequence

from sokotui.commands.source import NumberedLevel
from solvers import Result


def name_of(item: NumberedLevel) -> str:
    title = item.level.title
    return f"Level {item.number}" + (f" ({title})" if title not in ("", str(item.number)) else "")


def as_record(item: NumberedLevel, result: Result) -> dict[str, object]:
    exact = {"seconds": round(result.seconds, 6), "prunes": dict(result.prunes)}
    return {"level": item.number, "title": item.level.title, **vars(result), **exact}


def as_line(item: NumberedLevel, result: Result) -> str:
    verdict: str = result.status
    if result.status == "solved":
        verdict += f" in {result.moves} moves and {result.pushes} pushes"
    remarks = [
        result.optimal and f"fewest {result.optimal}",
        result.reason,
        result.status == "limit" and result.lower_bound and f"at least {result.lower_bound}",
        result.seconds and f"{result.seconds:.3f} s",
    ]
    if any(remarks):
        verdict += f" ({'; '.join(str(remark) for remark in remarks if remark)})"
    return ": ".join(filter(None, (name_of(item), verdict, result.solution)))


def summary(results: Sequence[Result], total: int, seconds: float) -> str:
    counts = Counter(result.status for result in results)
    others = {
        "unsolvable": counts["unsolvable"],
        "at a limit": counts["limit"],
        "invalid": counts["invalid"],
        "unfinished": total - len(results),
    }
    moves = sum(result.moves or 0 for result in results)
    pushes = sum(result.pushes or 0 for result in results)
    parts = [
        f"Solved {counts['solved']:,} of {total:,} levels in {seconds:.1f} s",
        f", with {moves:,} moves and {pushes:,} pushes" if moves else "",
        *(f"; {number:,} {kind}" for kind, number in others.items() if number),
    ]
    return "".join(parts) + "."
