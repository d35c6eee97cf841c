"""`sokotui compile`."""

import time

from sokotui.commands.output import notice, say
from solvers import SEARCHES, OptimizerSettings, configure, generator, is_prepared, prepare


def compile_searches() -> None:
    """Fill the cache of compiled code now, rather than at first use."""
    for solver in [*map(configure, SEARCHES), OptimizerSettings()]:
        began = time.monotonic()
        if not is_prepared(solver):
            notice(f"Compiling {solver.name}...")
        prepare(solver)
        say(f"{solver.name}: ready in {time.monotonic() - began:.1f} s")
    began = time.monotonic()
    if not generator.is_prepared():
        notice("Compiling generator...")
    generator.prepare()
    say(f"generator: ready in {time.monotonic() - began:.1f} s")
