import subprocess
import sys

import pytest

PRELUDE = """
import signal, sys, time
from signal import SIGINT, SIGTERM, raise_signal
from sokotui.interrupts import Interrupts
signal.signal(SIGINT, signal.default_int_handler)
"""
WHILE_LOADING = """
class Finder:
    def find_spec(name, *_):
        if name == "typer":
            raise_signal(SIGINT)
sys.meta_path.insert(0, Finder)
from sokotui.__main__ import main
main()
"""
IN_A_FINALISER = """
class Doomed:
    def __del__(self):
        raise_signal(SIGTERM)
with Interrupts():
    Doomed()
    for _ in range(6000):
        time.sleep(0.01)
    print("went on")
"""
TURNED_INTO_AN_ERROR = """
with Interrupts():
    try:
        raise_signal(SIGINT)
    except KeyboardInterrupt:
        raise ImportError
"""
AGAIN_WHILE_SAVING = """
with Interrupts():
    try:
        raise_signal(SIGTERM)
    finally:
        raise_signal(SIGINT)
        print("saved", end="")
"""


@pytest.mark.parametrize(
    ("script", "status", "printed"),
    [
        pytest.param(WHILE_LOADING, 130, "", id="while loading"),
        pytest.param(IN_A_FINALISER, 143, "", id="in a finaliser"),
        pytest.param(TURNED_INTO_AN_ERROR, 130, "", id="turned into an error"),
        pytest.param(AGAIN_WHILE_SAVING, 143, "saved", id="again while saving"),
    ],
)
def test_an_interrupt_ends_the_program_quietly(script, status, printed):
    run = subprocess.run([sys.executable, "-c", PRELUDE + script], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (status, printed, "")
