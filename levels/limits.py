"""How large input may be. Anything past these is refused before memory is spent on it."""

from levels.errors import SourceError

MAX_MEGABYTES = 64
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_SIDE = 256
MAX_MOVES = 10_000_000
MAX_NESTING = 32

TOO_LARGE = f"it is larger than the limit of {MAX_MEGABYTES} MB"


class Allowance:
    """What is left of the size limit, as run-length encoding expands a file or an archive."""

    def __init__(self) -> None:
        self._left = MAX_BYTES

    @property
    def is_exceeded(self) -> bool:
        return self._left < 0

    def spend(self, size: int) -> None:
        self._left -= size
        if self.is_exceeded:
            raise SourceError(f"once expanded, {TOO_LARGE}")
