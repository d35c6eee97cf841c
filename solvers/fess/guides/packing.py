"""Packing: carry out a plan, a list of stages that each ask for boxes on certain squares."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from solvers.engine.bits import NONE, add, clear, count_common, has, next_square, remove
from solvers.engine.course import UNREACHABLE, Course
from solvers.engine.prospects import Prospector, find_prospects, prospects_from
from solvers.fess.expansion import Expansion
from solvers.fess.features import DISTANCE, HOTSPOTS, MOST_DISTANCE, PROGRESS, STRAYS, weigh
from solvers.fess.guides.remoteness import remoteness_of_squares, total_remoteness
from solvers.fess.hotspots import Hotspots, count_blockers, find_blockers
from solvers.jit import (
    Bits,
    Ints,
    Longs,
    Rows,
    Shorts,
    Struct,
    count_bits,
    entry,
    inlined,
    kernel,
)

_SQUARES_A_SLICE = 40_000


class Packing(Struct):
    course: Course
    hotspots: Hotspots
    prospector: Prospector
    stages: Rows[Bits]
    """The first is empty, and the last is the goals."""
    settled: Rows[Bits]
    """For each stage, its boxes that never move again."""
    ahead: Rows[Bits]
    """For each stage, the squares that later ones ask for."""
    zones: Rows[Bits]
    """For each stage, where a box must not be left: what the packing is about to cut off."""
    placements_after: Ints
    remoteness: Ints
    clears: bool
    """Whether, other things being equal, boxes are better far from the goals than near."""
    prospects: Longs
    wanted: Bits
    blockers: Bits
    walk: Shorts
    walk_from: int
    """`walk` holds each square's walking distance from this one."""

    def __init__(self, hotspots: Hotspots, stages: NDArray[np.int64], *, clears: bool) -> None:
        self.course = course = hotspots.course
        board = course.board
        self.hotspots = hotspots
        self.prospector = Prospector(course)
        self.clears = clears
        settled = np.bitwise_and.accumulate(stages[::-1])[::-1]
        self.stages = Rows.of(stages)
        self.settled = Rows.of(settled)
        self.ahead = Rows.of(np.bitwise_or.accumulate(stages[::-1])[::-1] & ~settled)
        self.zones = Rows(Bits, len(stages), board.words)
        added = np.bitwise_count((stages[1:] & ~stages[:-1]).view(np.uint64)).sum(axis=1)
        self.placements_after = Ints.of([*np.cumsum(added[::-1])[::-1], 0])
        self.remoteness = remoteness_of_squares(course)
        self.prospects = Longs(4 * board.squares)
        self.wanted = Bits(board.words)
        self.blockers = Bits(board.words)
        self.walk = Shorts(board.squares)

    def mark_zones(self) -> Iterator[None]:
        step = 1 + _SQUARES_A_SLICE // self.course.board.squares
        for first in range(0, len(self.stages) - 1, step):
            _mark_cut_off(self, first, min(first + step, len(self.stages) - 1))
            yield
        # Apply each zone from the change before it, so that boxes leave before the door shuts.
        zones = self.zones.array
        cut_off = zones.copy()
        coming = len(zones) - 1
        for stage in reversed(range(len(zones) - 1)):
            if (cut_off[stage + 1] & ~cut_off[stage]).any():
                coming = stage + 1
            zones[stage] |= (cut_off[coming] | cut_off[stage + 1]) & ~self.ahead.array[stage]


@entry
def _mark_cut_off(guide: Packing, first: int, last: int) -> None:
    course = guide.course
    for stage in range(first, last):
        find_prospects(guide.prospector, guide.settled[stage], guide.ahead[stage], guide.prospects)
        square = next_square(course.live, NONE)
        while square != NONE:
            if not has(guide.settled[stage], square) and not prospects_from(
                guide.prospects, square, 15
            ):
                add(guide.zones[stage], square)
            square = next_square(course.live, square)


@inlined
def _missing(stage: Bits, boxes: Bits) -> int:
    missing = 0
    for word in range(len(boxes)):
        missing += count_bits(stage[word] & ~boxes[word])
    return missing


@kernel
def _stage_reached(guide: Packing, boxes: Bits) -> int:
    stage = len(guide.stages) - 1
    while _missing(guide.stages[stage], boxes):
        stage -= 1
    return stage


@inlined
def _work_left(guide: Packing, boxes: Bits, stage: int) -> int:
    if stage + 1 == len(guide.stages):
        return 0
    return guide.placements_after[stage + 1] + _missing(guide.stages[stage + 1], boxes)


@kernel
def _find_wanted(guide: Packing, boxes: Bits, stage: int) -> None:
    """Set `guide.wanted` to the squares where one more box would advance the plan."""
    clear(guide.wanted)
    for later in range(stage + 1, len(guide.stages)):
        if later == stage + 1 or _missing(guide.stages[later], boxes) == 1:
            for word in range(len(boxes)):
                guide.wanted[word] |= guide.stages[later][word] & ~boxes[word]


@kernel
def score_packing(guide: Packing, expansion: Expansion, first: int) -> None:
    boxes, scale = expansion.boxes, expansion.scale
    stage = _stage_reached(guide, boxes)
    _find_wanted(guide, boxes, stage)
    find_blockers(guide.hotspots, boxes, guide.blockers)
    progress = weigh(scale, PROGRESS, _work_left(guide, boxes, stage))
    strays = count_common(boxes, guide.zones[stage])
    remoteness = total_remoteness(guide.remoteness, boxes)
    for index in range(first, expansion.count):
        child = expansion.children[index]
        if has(guide.wanted, child.target):
            add(boxes, child.target)
            later = _stage_reached(guide, boxes)
            child.score += weigh(scale, PROGRESS, _work_left(guide, boxes, later))
            child.score += weigh(scale, STRAYS, count_common(boxes, guide.zones[later]))
            remove(boxes, child.target)
        else:
            child.score += progress
            child.score += weigh(scale, STRAYS, strays + has(guide.zones[stage], child.target))
        blockers = count_blockers(guide.hotspots, boxes, guide.blockers, child.target)
        child.score += weigh(scale, HOTSPOTS, blockers)
        distance = remoteness + guide.remoteness[child.target]
        if guide.clears:
            distance = MOST_DISTANCE - distance
        child.score += weigh(scale, DISTANCE, distance)


@kernel
def measure_from_wanted(guide: Packing, boxes: Bits) -> None:
    """Set `guide.walk` to the distances from the next square that the plan asks for."""
    board, walk, queue = guide.course.board, guide.walk, guide.prospector.queue
    _find_wanted(guide, boxes, _stage_reached(guide, boxes))
    origin = next_square(guide.wanted, NONE)
    if origin == guide.walk_from or origin == NONE:
        return
    guide.walk_from = origin
    for square in range(board.squares):
        walk[square] = UNREACHABLE
    walk[origin], queue[0] = 0, origin
    visited, found = 0, 1
    while visited < found:
        square = queue[visited]
        visited += 1
        for side in range(4):
            near = square + board.steps[side]
            if walk[near] == UNREACHABLE and has(board.floor, near):
                walk[near] = min(walk[square] + 1, UNREACHABLE - 1)
                queue[found] = near
                found += 1
