"""Runs one job for each level, and reports the results as they come."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from levels import Collection, Record, home
from sokotui.commands.batches.live import LiveProgress
from sokotui.commands.batches.records import shortest_win
from sokotui.commands.batches.results import as_line, as_record, name_of, summary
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
        extra_fields: Callable[[int], Mapping[str, object]] = lambda job: {},
    ) -> None:
        """Run a job for each chosen level, and end the command with the batch's exit status."""
        solutions = self._open_output()
        journal = open_journal()
        known = journal.recall(jobs) if self.resume else {}
        if self.resume and solutions and any_solution_will_do:
            known |= self._solved_in(solutions, known)
        results: list[Result] = []
        live = LiveProgress(len(jobs), lambda job: name_of(self.chosen[job]))

        def report(finished: Finished) -> None:
            item, result = self.chosen[finished.job], finished.result
            results.append(result)
            live.finished = len(results)
            if solutions and result.solution:
                title = f"Solution {result.moves}/{result.pushes}"
                solutions.add(item.level, Record(result.solution, title))
            live.clear()
            if self.as_json:
                extra = {**extra_fields(finished.job), "resumed": finished.resumed}
                say_json(as_record(item, result) | extra)
            else:
                say(as_line(item, result))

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
                notice(summary(results, len(jobs), live.seconds) + " Add --resume to go on.")
            raise
        finally:
            live.clear()
            if solutions:
                solutions.flush()
        if len(jobs) > 1:
            notice(summary(results, len(jobs), live.seconds))
        exit_unless(all(result.status == "solved" for result in results))

    def _solved_in(
        self, solutions: SolutionsFile, known: Mapping[int, Result]
    ) -> Iterator[tuple[int, Result]]:
        for job, (_, level) in enumerate(self.chosen):
            if job in known and known[job].status == "solved":
                continue
            if won := shortest_win(level, solutions.records_of(level), "pushes"):
                yield job, Result("solved", solution=won.lurd, moves=won.moves, pushes=won.pushes)

    def _open_output(self) -> SolutionsFile | None:
        levels = replace(self.collection, levels=tuple(item.level for item in self.chosen))
        return SolutionsFile(self.output, levels) if self.output else None
