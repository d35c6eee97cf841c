"""Spells out a line of positions as the pushes between them."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from levels import Push
from solvers.engine.board import DIRECTIONS, Board


def pushes_between(board: Board, line: Iterable[NDArray[np.int64]]) -> list[Push]:
    """`line` holds the boxes of positions that are one push apart."""
    letters = dict(zip(board.steps.array.tolist(), DIRECTIONS, strict=True))
    pushes = []
    for before, after in pairwise(int.from_bytes(boxes.astype("<i8"), "little") for boxes in line):
        origin, target = (before & ~after).bit_length() - 1, (after & ~before).bit_length() - 1
        pushes.append(Push(board.to_level(origin), letters[target - origin]))
    return pushes
