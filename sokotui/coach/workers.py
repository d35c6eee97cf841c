"""The one owner of the game's background threads."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from solvers import Control

Answer = TypeVar("Answer")
Post = Callable[[Callable[[], None]], object]
"""Has a function called on the interface's thread. It is safe to call from any thread."""

_CLOSING_SECONDS = 0.1
"""Long enough for a cancelled search to end its slice, or to stop the compiler that it started."""
_FRAME_SECONDS = 0.015
"""Long enough to draw a move, or the solver panels."""


class Job:
    """One piece of background work."""

    def __init__(self, post: Post) -> None:
        self.control = Control()
        self._post = post
        self._dropped = threading.Event()

    def drop(self) -> None:
        """Cancel the work and hear no more of it, not even what is already on its way."""
        self._dropped.set()
        self.control.cancel()

    def tell(self, listener: Callable[[Answer], None], answer: Answer) -> None:
        """From the job's thread, pass something to the interface's."""
        self._post(lambda: None if self._dropped.is_set() else listener(answer))

    def outlasts(self, seconds: float) -> bool:
        """Wait that long, unless dropped first."""
        return not self._dropped.wait(seconds)


class Workers:
    def __init__(self, post: Post, on_failure: Callable[[str], None]) -> None:
        self._post = post
        self._on_failure = on_failure
        self._threads: dict[Job, threading.Thread] = {}

    @property
    def busy(self) -> bool:
        return any(thread.is_alive() for thread in self._threads.values())

    def start(
        self, work: Callable[[Job], Answer], on_done: Callable[[Answer], None], on_failure: Answer
    ) -> Job:
        """Run `work`. If it raises, the fault is reported and `on_done` gets `on_failure`."""
        job = Job(self._post)

        def run() -> None:
            try:
                answer = work(job)
            except Exception as error:  # The game goes on, whatever happens to a solver.
                job.tell(self._on_failure, str(error) or type(error).__name__)
                answer = on_failure
            job.tell(on_done, answer)

        self._threads = {old: thread for old, thread in self._threads.items() if thread.is_alive()}
        # A daemon, since loading compiled code cannot be interrupted and must not delay quitting.
        self._threads[job] = threading.Thread(target=run, daemon=True)
        self._threads[job].start()
        return job

    def give_way(self) -> None:
        """Rest the running searches, so that a frame waits neither for a core nor for the GIL."""
        for job in self._threads:
            job.control.rest(_FRAME_SECONDS)

    def drop_all(self) -> None:
        for job in self._threads:
            job.drop()

    def close(self) -> None:
        self.drop_all()
        deadline = time.monotonic() + _CLOSING_SECONDS
        for thread in self._threads.values():
            thread.join(max(0, deadline - time.monotonic()))
