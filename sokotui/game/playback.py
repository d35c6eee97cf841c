"""Plays a game's moves to redo, over time."""

from collections.abc import Callable

from textual.message_pump import MessagePump
from textual.timer import Timer

from sokotui.game.history import Game

SPEEDS = (2, 4, 8, 15, 30, 60, 120, 480, 2000)
"""Moves a second."""
_USUAL_SPEED = 15
_FRAMES_A_SECOND = 40
_DASH_FRAMES = 16
"""A clicked walk or push takes no more frames than this, however long it is."""


class Playback:
    """Its only queue is the game's own line, so no step can outlive an undo or a restart."""

    def __init__(self, clock: MessagePump, game: Game, on_change: Callable[[], None]) -> None:
        self.game = game
        self.speed = _USUAL_SPEED
        self.is_open = False
        """Whether the player is watching a line, even if paused, rather than playing."""
        self._clock, self._on_change = clock, on_change
        self._timer: Timer | None = None
        self._target = 0

    @property
    def is_running(self) -> bool:
        return self._timer is not None

    def watch(self) -> None:
        self.is_open = True
        frames = min(self.speed, _FRAMES_A_SECOND)
        self._run(len(self.game.line), frames, round(self.speed / frames))

    def dash(self, moves: str) -> None:
        """Play new moves briskly."""
        self.close()
        self._run(self.game.queue(moves), _FRAMES_A_SECOND, -(-len(moves) // _DASH_FRAMES))

    def pause(self) -> None:
        """Stop watching where it is. A dash was the player's own order, so it arrives at once."""
        if self._timer:
            self._timer.stop()
            self._timer = None
            if not self.is_open:
                self.game.seek(self._target)

    def toggle(self) -> None:
        if self.is_running:
            self.pause()
        else:
            self.watch()

    def close(self) -> None:
        self.pause()
        self.is_open = False

    def seek(self, move: int) -> None:
        self.pause()
        self.is_open = True
        self.game.seek(move)

    def change_speed(self, notches: int) -> None:
        notch = SPEEDS.index(self.speed) + notches
        self.speed = SPEEDS[max(0, min(notch, len(SPEEDS) - 1))]
        if self.is_running and self.is_open:
            self.watch()

    def _run(self, target: int, frames_a_second: int, moves_a_frame: int) -> None:
        def advance() -> None:
            if self._timer is not timer:
                return
            self.game.seek(min(self.game.moves + moves_a_frame, target))
            if self.game.moves >= target:
                self.pause()
            self._on_change()

        self.pause()
        self._target = target
        if self.game.moves < target:
            timer = self._timer = self._clock.set_interval(1 / frames_a_second, advance)
