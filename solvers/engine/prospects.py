"""Which targets a lone box can still reach, once some squares have become walls.

Targets are bits of one word. Past 64 they share bits, which still tells whether any is in reach.
"""

from solvers.engine.bits import NONE, has, next_square
from solvers.engine.board import is_free
from solvers.engine.course import Course
from solvers.engine.sides import Clumps, gather_clumps, group_of, side_groups
from solvers.jit import Bits, Bytes, Ints, Longs, Struct, inlined, kernel, lowest_bit

WORD = 64


class Prospector(Struct):
    course: Course
    clumps: Clumps
    groups: Ints
    queue: Ints
    is_queued: Bytes
    # A bipartite matching.
    wishes: Longs
    """For each box, the targets that it can reach."""
    holder: Ints
    held: Ints
    came_from: Ints

    def __init__(self, course: Course) -> None:
        board = course.board
        self.course = course
        self.clumps = Clumps(board)
        self.groups = Ints(board.squares)
        self.queue = Ints(board.squares + 1)
        self.is_queued = Bytes(board.squares)
        self.wishes = Longs(WORD)
        self.holder = Ints(WORD)
        self.held = Ints(WORD)
        self.came_from = Ints(WORD)


@kernel
def find_prospects(prospector: Prospector, walls: Bits, targets: Bits, prospects: Longs) -> int:
    """Set `prospects[4 * square + side]`. Returns the number of targets that are not walls."""
    course, queue, groups = prospector.course, prospector.queue, prospector.groups
    board = course.board
    gather_clumps(prospector.clumps, walls)
    for square in range(board.squares):
        groups[square] = NONE
    for place in range(len(prospects)):
        prospects[place] = 0
    head = tail = 0
    target = next_square(targets, NONE)
    while target != NONE:
        if not has(walls, target):
            for side in range(4):
                prospects[4 * target + side] = 1 << (tail & WORD - 1)
            queue[tail] = target
            prospector.is_queued[target] = 1
            tail += 1
        target = next_square(targets, target)
    target_count = tail

    while head != tail:
        square = queue[head]
        head = head + 1 if head + 1 < len(queue) else 0
        prospector.is_queued[square] = 0
        for side in range(4):
            origin = square - board.steps[side ^ course.side_flip]
            if not (
                is_free(board, walls, origin)
                and is_free(board, walls, square + board.steps[side])
                and is_free(board, walls, origin + board.steps[side])
            ):
                continue
            gained = prospects[4 * square + side] & ~prospects[4 * origin + side]
            if gained:
                if groups[origin] == NONE:
                    groups[origin] = side_groups(prospector.clumps, origin)[0]
                for member in range(4):
                    if group_of(groups[origin], side) >> member & 1:
                        prospects[4 * origin + member] |= gained
                if not prospector.is_queued[origin]:
                    prospector.is_queued[origin] = 1
                    queue[tail] = origin
                    tail = tail + 1 if tail + 1 < len(queue) else 0
    return target_count


@inlined
def prospects_from(prospects: Longs, square: int, sides: int) -> int:
    targets = 0
    for side in range(4):
        targets |= prospects[4 * square + side] & -(sides >> side & 1)
    return targets


@kernel
def can_match(prospector: Prospector, box_count: int) -> bool:
    """Whether the first `box_count` of `prospector.wishes` can each have a target of their own."""
    wishes, holder, came_from = prospector.wishes, prospector.holder, prospector.came_from
    queue = prospector.queue
    taken = 0
    for newcomer in range(box_count):
        box, seen, visited, found = newcomer, 0, 0, 0
        while not wishes[box] & ~taken:
            rivals = wishes[box] & ~seen
            seen |= rivals
            while rivals:
                came_from[lowest_bit(rivals)] = box
                queue[found] = lowest_bit(rivals)
                found += 1
                rivals &= rivals - 1
            if visited == found:
                return False
            box = holder[queue[visited]]
            visited += 1
        target = lowest_bit(wishes[box] & ~taken)
        taken |= 1 << target
        while True:
            holder[target] = box
            target, prospector.held[box] = prospector.held[box], target
            if box == newcomer:
                break
            box = came_from[target]
    return True
