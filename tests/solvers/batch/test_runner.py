import _thread
import sqlite3
import threading
from dataclasses import dataclass

import pytest

from levels import load
from solvers import CompileError, Limits, Progress, Result, SettingError, configure
from solvers.batch import Journal, SolveJob, run_batch
from solvers.batch.threads import PROGRAM_MB


@dataclass
class Task:
    identity: str
    run: object


def solved(name):
    return Task(name, lambda share: Result("solved", name, prunes={"freeze": 1}))


def never_run(name):
    return Task(name, lambda share: Result("invalid"))


def failing(name, error):
    def run(share):
        raise error

    return Task(name, run)


def shares_of(count, **options):
    """The cores and memory that `count` jobs hold while all of them run."""
    shares, together = [], threading.Barrier(count, timeout=20)

    def run(share):
        together.wait()
        shares.append((share.cores, share.memory_mb))
        return Result("solved")

    run_batch([Task("", run)] * count, **options)
    return sorted(shares)


@pytest.fixture
def journal(tmp_path):
    return Journal(tmp_path / "new" / "journal", pytest.fail)


def test_cores_go_to_jobs_first_and_memory_is_shared():
    assert shares_of(3, cores=3, memory_mb=PROGRAM_MB + 300) == [(1, 100)] * 3
    assert shares_of(2, cores=5, memory_mb=PROGRAM_MB + 300) == [(2, 150), (3, 150)]


def test_a_tight_budget_runs_one_job_at_a_time():
    job = Task(
        "", lambda share: Result("solved", nodes=threading.get_ident(), moves=share.memory_mb)
    )
    results = run_batch([job] * 50, cores=8, memory_mb=10)
    assert len(set(map(repr, results))) == 1
    assert results[0].moves == 10


@pytest.mark.parametrize("options", [{"cores": 0}, {"memory_mb": -1}, {"cores": 2, "cluster": "x"}])
def test_bad_options_are_refused(options):
    with pytest.raises(SettingError):
        run_batch([solved("a")], **options)


def test_results_and_progress_come_while_others_run():
    heard_result, heard_progress = threading.Event(), threading.Event()

    def slow(share):
        share.on_progress(Progress("slow", "searching"))
        return Result("solved" if heard_result.wait(20) and heard_progress.wait(20) else "limit")

    results = run_batch(
        [Task("slow", slow), solved("quick")],
        cores=2,
        on_result=lambda finished: heard_result.set(),
        on_progress=lambda running: 0 in running and heard_progress.set(),
    )
    assert [(result.status, result.reason) for result in results] == [
        ("solved", None),
        ("solved", "quick"),
    ]


def test_a_failing_job_stops_no_other_and_runs_again_on_resuming(journal):
    jobs = [failing("a", KeyError("oops")), solved("b")]
    first, second = run_batch(jobs, cores=1, journal=journal)
    assert (first.status, first.reason) == ("limit", "error: KeyError: 'oops'")
    assert journal.recall(jobs) == {1: second}


def test_a_failing_compiler_stops_the_batch():
    with pytest.raises(CompileError):
        run_batch([failing("a", CompileError())] * 3)


def test_an_interrupt_keeps_what_is_finished(journal):
    def improves_until_cancelled(share):
        share.control.pause()
        _thread.interrupt_main()
        share.control.wait_while_paused()
        return Result("solved", "so far")

    heard = []
    jobs = [solved("a"), Task("b", improves_until_cancelled), never_run("c")]
    with pytest.raises(KeyboardInterrupt):
        run_batch(jobs, cores=1, journal=journal, on_result=heard.append)
    assert [finished.result.reason for finished in heard] == ["a", "so far"]

    heard.clear()
    jobs = [never_run("a"), solved("b"), solved("c")]
    run_batch(jobs, cores=1, known=journal.recall(jobs), on_result=heard.append)
    assert [(job, result.reason, resumed) for job, result, resumed in heard] == [
        (0, "a", True),
        (1, "b", False),
        (2, "c", False),
    ]


def test_only_the_same_job_is_recalled(journal):
    first, second = load("first-steps")[:2]
    ida = configure("ida")
    (result,) = run_batch([SolveJob(first, ida)], journal=journal)
    jobs = [
        SolveJob(second, ida),
        SolveJob(first, configure("ida", corrals=False)),
        SolveJob(first, ida, Limits(nodes=5)),
        SolveJob(first, ida),
    ]
    assert journal.recall(jobs) == {3: result}


def test_old_results_are_forgotten(journal, tmp_path):
    run_batch([solved("old")], journal=journal)
    with sqlite3.connect(tmp_path / "new" / "journal") as database:
        database.execute("UPDATE results_v1 SET written = written - 31 * 24 * 3600")
    database.close()
    run_batch([solved("new")], journal=journal)
    assert list(journal.recall([solved("old"), solved("new")])) == [1]


def test_an_unusable_journal_is_reported_once(tmp_path):
    (tmp_path / "file").touch()
    faults = []
    journal = Journal(tmp_path / "file" / "journal", faults.append)
    assert journal.recall([solved("a")]) == {}
    assert run_batch([solved("a")], journal=journal)[0].status == "solved"
    assert len(faults) == 1


def test_counted_results_do_not_depend_on_the_cores():
    jobs = [SolveJob(level, configure("ida"), Limits(nodes=12)) for level in load("first-steps")]
    one, three = (
        [(result.solution, result.nodes) for result in run_batch(jobs, cores=cores)]
        for cores in (1, 3)
    )
    assert one == three
    assert {solution is None for solution, _ in one} == {True, False}
