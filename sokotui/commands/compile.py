"""`sokotui compile`."""

import time

from sokotui.commands.output import notice, say
from solvers import SEARCHES, is_prepared, prepare


def compile_searches() -> None:
    """Fill the cache of compiled code now, rather than at first use."""
    for solver in SEARCHES:
        began = time.monotonic()
        if not is_prepared(solver):
            notice(f"Compiling {solver}...")
        prepare(solver)
        say(f"{solver}: ready in {time.monotonic() - began:.1f} s")
