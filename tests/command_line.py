"""Runs `sokotui` in tests."""

import contextlib
import io
import json
import sys
from typing import NamedTuple
from unittest import mock

from sokotui.cli import main

SOKOTUI = [sys.executable, "-m", "sokotui"]
"""The command, for tests that need a process of its own."""


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def sokotui(*arguments, stdin=b""):
    """Run a command in this process, error handling included."""
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["sokotui", *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as ending:
            return Run(ending.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("main() returned without an exit status")
