"""An ordered set of levels with its credits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import overload

from levels.level import Level


@dataclass(frozen=True)
class Collection(Sequence[Level]):
    """Levels in their file's order. A broken level keeps its place, and has an `error`."""

    levels: tuple[Level, ...] = field(repr=False)
    title: str = ""
    author: str = ""
    notes: str = field(default="", repr=False)
    source: str = field(default="", compare=False)
    """What `load` takes to open this again: a name or a full path. Empty for pasted text."""

    @overload
    def __getitem__(self, index: int) -> Level: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Level]: ...

    def __getitem__(self, index: int | slice) -> Level | Sequence[Level]:
        return self.levels[index]

    def __len__(self) -> int:
        return len(self.levels)

    def __iter__(self) -> Iterator[Level]:
        return iter(self.levels)
