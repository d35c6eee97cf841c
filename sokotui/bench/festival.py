"""Runs Festival, a solver in C++, and times each level from outside.

Festival's own times are whole seconds. But it prints each level's board, and flushes, just before
it analyses that level. So a level takes from its board to the next, which leaves out the start-up.
"""

import math
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from levels import Level, SokobanError
from sokotui.bench.attempts import Attempt, judge

CORE_COUNTS = (1, 2, 4, 8)

_LEAST_SECONDS = 30
"""Told of much less, Festival gives its backward search no whole second, and then aborts."""
_WATCH_SECONDS = 0.02
_START_SECONDS = 60
_BOARD_HEADING = re.compile(rb"Level ([0-9]+):\s*")
_SOLUTION = re.compile(r"^Level ([0-9]+)\n[-# $*.@+\n]+Solution\n([a-zA-Z]+)\n", re.MULTILINE)
_CLOSING_BOARD = "######\n#@$ .#\n######"
"""Comes last, so that its board ends the last real level's time."""


class Festival:
    def __init__(self, program: Path, cores: int, seconds: float) -> None:
        if cores not in CORE_COUNTS:
            raise SokobanError(f"Festival runs on 1, 2, 4 or 8 cores, so --jobs cannot be {cores}")
        self.peak_bytes = 0
        self._program = program.resolve(strict=True)
        self._cores = cores
        self._seconds = seconds
        self._deadline = math.inf

    def attempt(self, levels: Sequence[Level]) -> list[Attempt]:
        """Start again after any level on which it quits, or has to be stopped."""
        attempts: list[Attempt] = []
        while len(attempts) < len(levels):
            attempts += self._attempt_some(levels[len(attempts) :])
        return attempts

    def _attempt_some(self, levels: Sequence[Level]) -> list[Attempt]:
        with tempfile.TemporaryDirectory() as folder:
            boards = [*map(_walled_in, levels), _CLOSING_BOARD]
            Path(folder, "levels.sok").write_text("\n\n".join(boards) + "\n")
            seconds = self._time_levels(folder)
            written = Path(folder, "solutions.sok")
            if not written.exists():
                raise SokobanError(f"{self._program} wrote no solutions.sok: is it Festival?")
            solutions = dict(_SOLUTION.findall(written.read_text("latin-1")))
        return [
            judge(level, solutions.get(str(number)), seconds.get(number, 0), self._seconds)
            for number, level in enumerate(levels[: max(seconds, default=1)], 1)
        ]

    def _time_levels(self, folder: str) -> dict[int, float]:
        """The seconds for each level that it began, by number. It passes over any too large."""
        limit = max(math.ceil(self._seconds), _LEAST_SECONDS)
        command = [
            str(self._program),
            "levels.sok",
            "-cores",
            str(self._cores),
            "-time",
            str(limit),
        ]
        quiet = subprocess.DEVNULL
        began: dict[int, float] = {}
        has_ended = threading.Event()
        self._deadline = time.perf_counter() + _START_SECONDS
        with subprocess.Popen(
            command, cwd=folder, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet
        ) as process:
            watcher = threading.Thread(target=self._watch, args=(process, has_ended))
            try:
                watcher.start()
                for line in process.stdout or ():
                    if heading := _BOARD_HEADING.fullmatch(line):
                        began[int(heading[1])] = now = time.perf_counter()
                        self._deadline = now + self._seconds
                times = [*began.values(), time.perf_counter()]
            finally:
                has_ended.set()
                process.kill()
        return {number: times[index + 1] - times[index] for index, number in enumerate(began)}

    def _watch(self, process: subprocess.Popen[bytes], has_ended: threading.Event) -> None:
        with suppress(psutil.Error):
            watched = psutil.Process(process.pid)
            while not has_ended.wait(_WATCH_SECONDS):
                self.peak_bytes = max(self.peak_bytes, watched.memory_info().rss)
                if time.perf_counter() > self._deadline:
                    process.kill()


def _walled_in(level: Level) -> str:
    """The player's region in solid wall, since Festival refuses open edges and splits at gaps."""
    pieces = {
        (x, y): level.rows[y][x : x + 1] or " " for x, y in map(level.coordinates, level.floor)
    }
    columns, rows = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*pieces, strict=True))
    return "\n".join("".join(pieces.get((x, y), "#") for x in columns) for y in rows)
