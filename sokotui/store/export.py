"""Levels with the player's saved solutions as their move records."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from levels import Level, Record, replay
from sokotui.store.progress import Credit, Store, board_key

_TITLE_SUFFIXES = {Credit.OWN: "", Credit.ASSISTED: " (assisted)"}


def with_solutions(levels: Iterable[Level], store: Store) -> Iterator[Level]:
    """Each level with the records that it had, and the player's bests that are not among them."""
    solved = store.all_bests()
    for level in levels:
        if board_key(level) not in solved:
            yield level
            continue
        records = list(level.records)
        for credit, suffix in _TITLE_SUFFIXES.items():
            for lurd in store.solutions(level, credit):
                if all(record.moves != lurd for record in records):
                    records.append(Record(lurd, f"Solution {replay(level, lurd).score}{suffix}"))
        yield replace(level, records=tuple(records))
