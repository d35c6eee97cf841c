"""Everything that one feature-space search holds."""

from solvers.deadlocks.prover import Prover
from solvers.deadlocks.pruner import Pruner
from solvers.engine.bits import NONE
from solvers.engine.counters import Counters
from solvers.engine.course import Course
from solvers.engine.heaps import Heaps
from solvers.engine.macros import Macros
from solvers.engine.novelty import new_pair_table
from solvers.engine.tree import START, Tree
from solvers.fess.expansion import Expansion
from solvers.fess.features import REJECTED, Scale
from solvers.fess.guides.approaching import Approaching
from solvers.fess.guides.packing import Packing
from solvers.fess.guides.planning import Planning
from solvers.fess.guides.spreading import Spreading
from solvers.fess.style import Style
from solvers.jit import Bits, Fixed, Int32, Ints, Records, Struct

PACKING, PLANNING, SPREADING, APPROACHING = range(4)

FIRST_BATCH = 4
"""The unadvised moves that a position queues at first. Few positions ever need more."""
LATER_BATCH = 32
_FIRST_CAPACITY = 512

Guide = Packing | Planning | Spreading | Approaching


class Visit(Struct):
    """A position that this search has expanded."""

    node: Int32
    parent: Int32
    descendants: Int32
    doubted_at: Int32
    """The number of descendants at which to try to prove it lost."""
    weight: Int32
    """The unadvised moves on the way to it."""
    cell: Int32
    last_queued: Int32
    last_score: int
    """With `last_queued`, the move at which the next batch starts."""
    anchor: int
    """The best score on the way to it, which decides its cell."""


class Cell(Struct):
    features: int
    queue: int


class Fess(Struct):
    course: Course
    counters: Counters
    pruner: Pruner
    prover: Prover
    macros: Macros
    tree: Tree
    visitor: Fixed
    expansion: Expansion
    advisors: Ints
    unadvised_weight: Fixed
    uses_novelty: bool
    guide: Fixed
    packing: Packing
    planning: Planning
    spreading: Spreading
    approaching: Approaching

    heaps: Heaps
    visits: Records[Visit]
    visit_count: int
    cells: Records[Cell]
    cell_count: int
    turn: int
    work: int
    """What the counters leave out of the effort spent."""
    doubting_work: int
    next_cell: int
    cell: int
    """The one whose turn it is, or NONE."""
    roots: Ints
    """The nodes that it starts from."""
    next_root: int
    dropped_moves: bool
    best_node: int
    best_score: int

    seen_pairs: Bits
    chosen: Bits
    child_boxes: Bits
    child_reach: Bits
    batch: Ints

    def __init__(
        self, pruner: Pruner, prover: Prover, tree: Tree, visitor: int, style: Style, guide: Guide
    ) -> None:
        self.course = course = pruner.course
        self.counters = pruner.counters
        self.pruner = pruner
        self.prover = prover
        self.macros = Macros(course)
        self.tree = tree
        self.visitor = visitor
        self.expansion = Expansion(course, Scale(style.order, style.cell))
        self.advisors = Ints.of(style.advisors)
        self.unadvised_weight = bool(style.advisors)
        self.uses_novelty = style.novelty
        self.guide = (Packing, Planning, Spreading, Approaching).index(type(guide))
        setattr(self, type(guide).__name__.lower(), guide)
        self.heaps = Heaps(_FIRST_CAPACITY)
        self.visits = Records(Visit, _FIRST_CAPACITY)
        self.cells = Records(Cell, _FIRST_CAPACITY)
        self.cell = NONE
        self.best_node, self.best_score = START, REJECTED
        self.seen_pairs = new_pair_table() if style.novelty else Bits(0)
        self.chosen = Bits(course.board.words)
        self.child_boxes = Bits(course.board.words)
        self.child_reach = Bits(course.board.words)
        self.batch = Ints(LATER_BATCH + 1)
