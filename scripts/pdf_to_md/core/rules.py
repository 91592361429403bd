"""Decisions made by ordered, named rules, which can say which of them decided."""

from collections.abc import Callable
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
watchers: list[Callable[[Decision], None]] = []  # empty unless a page is being debugged


def report(question: str, rule: str, box: Box | None, answer: bool = YES, words: str = "") -> None:
    for watcher in watchers:
        watcher(Decision(question, answer, rule, box, words))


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
        if watchers:
            box, words = case.subject()
            report(self.question, name, box, answer, words)
        return answer
