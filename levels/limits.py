"""How large input may be. Anything past these is refused before memory is spent on it."""

MAX_MEGABYTES = 64
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_SIDE = 256
MAX_MOVES = 10_000_000
MAX_NESTING = 32
