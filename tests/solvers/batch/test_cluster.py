"""A real scheduler and two worker processes, all on the loopback address."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from levels import SokobanError, load, replay
from solvers import Progress, Result, configure, prepare
from solvers.batch import SolveJob, run_batch
from tests.command_line import sokotui

pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@dataclass
class Stall:
    """The first time, names its process in `marker` and runs until it is cancelled or killed."""

    marker: Path
    identity = "stall"

    def run(self, share):
        if self.marker.exists():
            return Result("unsolvable", "second try")
        self.marker.with_suffix(".new").write_text(str(os.getpid()))
        self.marker.with_suffix(".new").rename(self.marker)
        while not share.control.cancelled:
            share.on_progress(Progress("stall", "searching"))
            time.sleep(0.02)
        self.marker.unlink()
        return Result("limit", "cancelled")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address and process, and the workers' processes by id."""
    prepare("ida")
    started = []

    def start(program, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *arguments]
        root = Path(__file__).parents[3]
        started.append(subprocess.Popen(command, cwd=root, stderr=subprocess.DEVNULL))
        return started[-1]

    try:
        card = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", card)
        wait_for(lambda: card.exists() and card.read_text().strip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        options = [address, "--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
        workers = [start("worker", *options) for _ in range(2)]
        yield address, scheduler, {worker.pid: worker for worker in workers}
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_through_its_faults(cluster, tmp_path):
    address, scheduler, workers = cluster
    levels = load("first-steps")

    # A worker dies in the middle of a job: every job is still reported once.
    marker, heard = tmp_path / "killed", []

    def kill_the_stalled_worker(_running):
        if heard and marker.exists():
            workers[int(marker.read_text())].kill()

    jobs = [SolveJob(level, configure("ida")) for level in levels]
    jobs.insert(6, Stall(marker))
    results = run_batch(
        jobs, cluster=address, on_result=heard.append, on_progress=kill_the_stalled_worker
    )
    assert sorted(finished.job for finished in heard) == list(range(len(jobs)))
    assert results.pop(6).reason == "second try"
    assert all(
        replay(*pair).won for pair in zip(levels, (r.solution for r in results), strict=True)
    )

    # Ctrl+C frees the worker that is left.
    marker = tmp_path / "interrupted"

    def interrupt(_running):
        if marker.exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_batch([Stall(marker)], cluster=address, on_progress=interrupt)
    wait_for(lambda: not marker.exists())

    run = sokotui("solve", "first-steps", "--solver", "ida", "--cluster", address, "--json")
    assert (run.status, len(run.records)) == (0, len(levels))

    # A lost scheduler is an error, not a hang.
    with pytest.raises(SokobanError, match="went away"):
        run_batch([Stall(marker)], cluster=address, on_progress=lambda _: scheduler.kill())
