"""Lets a step say that it is alive, and how far it has come. Outside a worker, nobody listens."""

from collections.abc import Callable

from pdf_to_md.limits import seconds_allowed

listeners: list[Callable[[float, float | None], None]] = []


def beat(*, pages: int = 0, done: float | None = None) -> None:
    """Starts the time limit anew, for a step over `pages` pages. `done` is the share of the task that is."""
    for listener in listeners:
        listener(seconds_allowed(pages), done)
