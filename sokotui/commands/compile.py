"""`sokotui compile`."""

import time
from collections.abc import Callable
from functools import partial

from levels import library
from sokotui.commands.output import notice, say
from solvers import SEARCHES, OptimizerSettings, dead_squares, generator, prepare


def compile_everything() -> None:
    """Fill the cache of compiled code now, rather than at first use."""
    parts: dict[str, Callable[[], object]] = {
        **{name: partial(prepare, name) for name in SEARCHES},
        "optimizer": partial(prepare, OptimizerSettings()),
        "coach": partial(dead_squares, library.open_collection("first-steps")[0]),
        "generator": generator.prepare,
    }
    notice("Compiling whatever the cache lacks. From nothing, this takes a minute or two.")
    for name, compile_part in parts.items():
        began = time.monotonic()
        compile_part()
        say(f"{name}: ready in {time.monotonic() - began:.1f} s")
