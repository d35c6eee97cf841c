"""Sets of squares as Python's own integers, for the work between kernels."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from levels import Push
from solvers.engine.board import DIRECTIONS, Board
from solvers.jit import Bits


def as_set(words: NDArray[np.int64]) -> int:
    return int.from_bytes(words.astype("<i8").tobytes(), "little")


def as_words(board: Board, squares: int) -> NDArray[np.int64]:
    return np.frombuffer(squares.to_bytes(8 * board.words, "little"), "<i8")


def as_bits(board: Board, squares: int) -> Bits:
    return Bits.of(as_words(board, squares))


def members(squares: int) -> Iterator[int]:
    while squares:
        yield (squares & -squares).bit_length() - 1
        squares &= squares - 1


def widened(board: Board, squares: int) -> int:
    """The squares, and the floor next to them."""
    across = squares << 1 | squares >> 1
    along = squares << board.stride | squares >> board.stride
    return (squares | across | along) & as_set(board.floor.array)


def pushes_between(board: Board, line: Iterable[NDArray[np.int64]]) -> list[Push]:
    """`line` holds the boxes of positions that are one push apart."""
    letters = dict(zip(board.steps.array.tolist(), DIRECTIONS, strict=True))
    pushes = []
    for before, after in pairwise(map(as_set, line)):
        origin, target = (before & ~after).bit_length() - 1, (after & ~before).bit_length() - 1
        pushes.append(Push(board.to_level(origin), letters[target - origin]))
    return pushes
