"""Decisions made by ordered, named rules, which can say which of them decided."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple, Protocol, TypeVar

from pdf_to_md.core.geometry import Box

YES, NO = True, False


class Case(Protocol):
    def subject(self) -> tuple[Box | None, str]:
        """Where it is, and its words."""


class Decision(NamedTuple):
    question: str
    answer: bool
    rule: str
    box: Box | None
    words: str = ""


C = TypeVar("C", bound=Case)
_records: list[list[Decision]] = []  # empty unless a page is being debugged


@contextmanager
def watching() -> Iterator[list[Decision]]:
    """The decisions made meanwhile."""
    _records.append([])
    try:
        yield _records[-1]
    finally:
        _records.pop()


def report(question: str, rule: str, box: Box | None, answer: bool = YES, words: str = "") -> None:
    for record in _records:
        record.append(Decision(question, answer, rule, box, words))


class Rules(Generic[C]):
    """Each rule is an answer, a name and a condition. The first whose condition holds gives the answer."""

    def __init__(self, question: str, *rules: tuple[bool, str, Callable[[C], object]], otherwise: bool = NO) -> None:
        self.question, self.rules, self.otherwise = question, rules, otherwise

    def decide(self, case: C) -> bool:
        for answer, name, holds in self.rules:  # noqa: B007
            if holds(case):
                break
        else:
            answer, name = self.otherwise, "no rule holds"
        if _records:
            box, words = case.subject()
            report(self.question, name, box, answer, words)
        return answer
