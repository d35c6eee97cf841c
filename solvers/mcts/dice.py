"""Random numbers that are the same on every machine: SplitMix64."""

from solvers.engine.bits import scramble
from solvers.jit import Struct, inlined, shift_down

_GOLDEN_STEP = 0x9E3779B97F4A7C15 - 2**64
_FACES = 2**31


class Dice(Struct):
    state: int

    def __init__(self, seed: int) -> None:
        self.state = seed


@inlined
def _roll(dice: Dice) -> int:
    dice.state += _GOLDEN_STEP
    return shift_down(scramble(dice.state), 33)


@inlined
def pick(dice: Dice, count: int) -> int:
    """A number below `count`."""
    return _roll(dice) * count >> 31


@inlined
def happens(dice: Dice, probability: float) -> bool:
    return _roll(dice) < probability * _FACES
