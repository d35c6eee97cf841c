"""New levels, made by searching backward from the solved position."""

from solvers import compiling
from solvers.generator.grades import Difficulty
from solvers.generator.series import KERNELS, GenerationError, generate

__all__ = ["Difficulty", "GenerationError", "generate", "is_prepared", "prepare"]


def is_prepared() -> bool:
    """Whether the generator can start without compiling."""
    return compiling.is_compiled(KERNELS)


def prepare() -> None:
    compiling.load(KERNELS)
