"""One level, analysed: the tables that its searches share, built on demand and in slices."""

import threading
from collections.abc import Callable, Generator, Hashable, Iterator
from typing import TypeVar

from levels import Level, Position, Push
from solvers.budget import Budget
from solvers.deadlocks.pairs import MOST_PAIRS_A_STEP, PairTable, fill_pair_table
from solvers.engine.bits import count
from solvers.engine.board import DIRECTIONS, Board
from solvers.engine.course import Course, measure_distances
from solvers.engine.slots import Slots, number_slots
from solvers.jit import entry

Table = TypeVar("Table")
Sliced = Generator[None, None, Table]
"""Work that yields between slices, and returns its result: `table = yield from work()`."""

MOST_MATCHED_BOXES = 200
"""Matching takes cubic time; past this a single position could overrun a time limit."""
MOST_PAIR_WORK = 1_500_000
"""Pairs of live squares times the words of one flood: about a tenth of a second."""
_SLOTS_A_SLICE = 200_000
_PAIR_WORDS_A_SLICE = 50_000


def finish(work: Sliced[Table]) -> Table:
    """Run sliced work to its end."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: Table = finished.value
            return result


class Puzzle:
    def __init__(self, level: Level, start: Position, budget: Budget) -> None:
        self.level = level
        self.start = start
        self.budget = budget
        self.board = Board(level, start)
        self.side_nodes = 0
        """Positions that building the tables has visited."""
        self._slots: dict[bool, Slots] = {}
        self._tables: dict[Hashable, tuple[object, Iterator[None]]] = {}
        self._lock = threading.RLock()

    def course(self, *, pulls: bool = False, knows_sides: bool = True) -> Sliced[Course]:
        """Push distances and dead squares, or their equivalents for pulls."""
        return self.shared(
            (pulls, knows_sides), lambda: self._new_course(pulls, knows_sides), self.measure
        )

    def pairs(self, course: Course) -> Sliced[PairTable]:
        """The two-box table. On a level too large for one, it is never ready."""
        return self.shared(course, lambda: PairTable(course), self._fill_pairs)

    def straight_pushes(self, origin: int, direction: int, pushes: int) -> list[Push]:
        """A move in one direction, in the level's own terms."""
        box, letter = self.board.to_level(origin), DIRECTIONS[direction]
        return [Push(box + done * self.level.steps[letter], letter) for done in range(pushes)]

    def shared(
        self, key: Hashable, create: Callable[[], Table], fill: Callable[[Table], Iterator[None]]
    ) -> Sliced[Table]:
        """Searches that want the same table take turns at filling it."""
        with self._lock:
            if key not in self._tables:
                created = create()
                self._tables[key] = created, fill(created)
        table, filling = self._tables[key]
        while True:
            with self._lock:
                if next(filling, self) is self:
                    return table  # type: ignore[return-value]
            yield

    def drop_tables(self) -> None:
        self._tables.clear()

    def _new_course(self, pulls: bool, knows_sides: bool) -> Course:
        board = self.board
        if knows_sides not in self._slots:
            self._slots[knows_sides] = Slots(board, knows_sides)
            _number_slots(self._slots[knows_sides])
        slots = self._slots[knows_sides]
        size = 2 * slots.count * board.box_count
        has_distances = board.box_count <= MOST_MATCHED_BOXES and self.budget.fits(4 * size)
        self.budget.claim(size * has_distances)
        targets = board.boxes if pulls else board.goals
        return Course(slots, targets, pulls=pulls, has_distances=has_distances)

    def measure(self, course: Course) -> Iterator[None]:
        """Fill in the distances of a course."""
        while not _measure_distances(course, _SLOTS_A_SLICE):
            yield

    def _fill_pairs(self, table: PairTable) -> Iterator[None]:
        board = self.board
        live = _count_live(table.course)
        size = 32 * board.squares * board.words + 24 * live**2
        is_affordable = live**2 // 2 * board.words <= MOST_PAIR_WORK and self.budget.fits(4 * size)
        if board.box_count < 2 or not is_affordable:
            return
        table.allocate()
        self.budget.claim(table.partners.nbytes)
        while True:
            _fill_pair_table(table, _PAIR_WORDS_A_SLICE // board.words)
            if table.is_ready:
                break
            if table.found + MOST_PAIRS_A_STEP > len(table.queue):
                table.queue = table.queue.resize(4 * len(table.queue))
            else:
                yield
        self.side_nodes += table.found
        table.queue = table.queue.resize(0)


@entry
def _number_slots(slots: Slots) -> None:
    number_slots(slots)


@entry
def _measure_distances(course: Course, effort: int) -> bool:
    return measure_distances(course, effort)


@entry
def _count_live(course: Course) -> int:
    return count(course.live)


@entry
def _fill_pair_table(table: PairTable, effort: int) -> None:
    fill_pair_table(table, effort)
