"""Runs one job for each level, and reports the results as they come."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from levels import Collection, Record, Score, home, shortest_win
from sokotui.commands.batches.live import LiveProgress
from sokotui.commands.batches.results import Report, name_of, summary
from sokotui.commands.batches.solutions_file import SolutionsFile
from sokotui.commands.output import exit_unless, notice, say, say_json
from sokotui.commands.source import NumberedLevel
from solvers import Progress, Result
from solvers.batch import Finished, Job, Journal, run_batch


def open_journal() -> Journal:
    """Where every command keeps its results for `--resume`."""
    return Journal(
        home() / "batches.sqlite", lambda why: notice(f"--resume cannot use this run: {why}")
    )


@dataclass(frozen=True)
class LevelBatch:
    """The options that `solve` and `optimize` share."""

    collection: Collection
    chosen: Sequence[NumberedLevel]
    cores: int | None
    memory_mb: float | None
    cluster: str | None
    resume: bool
    output: Path | None
    as_json: bool

    def run(
        self,
        jobs: Sequence[Job],
        *,
        any_solution_will_do: bool = False,
        originals: Sequence[Score | None] = (),
    ) -> None:
        """Run a job for each chosen level, and end the command with the batch's exit status."""
        solutions = self._open_output()
        journal = open_journal()
        known = journal.recall(jobs) if self.resume else {}
        if self.resume and solutions and any_solution_will_do:
            known |= self._solved_in(solutions, known)
        reports: list[Report] = []
        live = LiveProgress(len(jobs), lambda job: name_of(self.chosen[job]))

        def report(finished: Finished) -> None:
            item, result = self.chosen[finished.job], finished.result
            original = originals[finished.job] if originals else None
            reports.append(Report(item, result, finished.resumed, original))
            live.finished = len(reports)
            if solutions and result.solution:
                title = f"Solution {result.moves}/{result.pushes}"
                solutions.add(item.level, Record(result.solution, title))
            live.clear()
            if self.as_json:
                say_json(reports[-1].as_record())
            else:
                say(reports[-1].as_line())

        def tick(running: Mapping[int, Progress]) -> None:
            if solutions:
                solutions.write_if_due()
            live.show(running)

        try:
            run_batch(
                jobs,
                cores=self.cores,
                memory_mb=self.memory_mb,
                cluster=self.cluster,
                journal=journal,
                known=known,
                on_result=report,
                on_progress=tick,
            )
        except KeyboardInterrupt:
            live.clear()
            if len(jobs) > 1:
                notice(summary(reports, len(jobs), live.seconds) + " Add --resume to go on.")
            raise
        finally:
            live.clear()
            if solutions:
                solutions.flush()
        if len(jobs) > 1:
            notice(summary(reports, len(jobs), live.seconds))
        exit_unless(all(each.result.status == "solved" for each in reports))

    def _solved_in(
        self, solutions: SolutionsFile, known: Mapping[int, Result]
    ) -> Iterator[tuple[int, Result]]:
        for job, (_, level) in enumerate(self.chosen):
            if job in known and known[job].status == "solved":
                continue
            if won := shortest_win(level, solutions.solutions_of(level), "pushes"):
                yield job, Result("solved", solution=won.lurd, moves=won.moves, pushes=won.pushes)

    def _open_output(self) -> SolutionsFile | None:
        levels = replace(self.collection, levels=tuple(item.level for item in self.chosen))
        return SolutionsFile(self.output, levels) if self.output else None
