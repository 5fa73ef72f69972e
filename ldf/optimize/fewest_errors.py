"""Which of many weights make the fewest errors, found without testing them all in full."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from ..any_problem import AnyProblem

BATCH = 32  # samples tested at a time


class FewestErrors:
    """The weights with the least weighted error. The later of two equals is preferred."""

    def __init__(self, problem: AnyProblem) -> None:
        self.problem = problem
        self.w: object = problem.initial
        self.error = inf
        self.waiting: list[object] = []
        self.order: Sequence[int] = range(len(problem.samples))

    def improves(self) -> bool:
        """Judge the waiting weights. True if one of them beats all earlier ones."""
        before = self.error
        wins_ties = True  # until one of these, the newer ones, is the best
        while self.waiting:
            w = self.waiting.pop()
            error = self._error_if_no_worse(w)
            if error < self.error or (error == self.error and wins_ties):
                self.w = w
                self.error = error
                wins_ties = False
        return self.error < before

    def _error_if_no_worse(self, w: object) -> float:
        """The error of w, or as much of it as shows that w has lost."""
        c = self.problem.sample_weights
        if self.error == inf:  # with the hardest samples first, a loser shows itself early
            self.order = sorted(self.order, key=self.problem.leads(w).__getitem__)
        error = 0.0
        for start in range(0, len(self.order), BATCH):
            rows = self.order[start : start + BATCH]
            error += sum([c[i] for i, lead in zip(rows, self.problem.leads(w, rows)) if lead <= 0])
            if error > self.error:
                break
        return error
