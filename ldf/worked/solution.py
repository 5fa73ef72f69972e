"""What a sheet or a step-through page is made from."""

from __future__ import annotations

from dataclasses import fields
from typing import NamedTuple

from ..model.exact import TracedModel
from ..model.model import Model
from ..runs import Run
from ..training.preparation import Data
from ..transcript import Transcript


class Solution(NamedTuple):
    """A traced model, whose runs have their transcripts, and the data behind it."""

    model: Model
    data: Data
    floats_because: str  # a sentence; empty if the arithmetic was exact

    def parts(self) -> list[tuple[Run, Transcript]]:
        """Each run, with what its solver told."""
        return [(run, run.transcript) for run in self.model.runs if run.transcript]

    def answer(self) -> Model:
        """The model to decide with: in fractions, if the trace was."""
        if self.floats_because:
            return self.model
        return TracedModel(**{f.name: getattr(self.model, f.name) for f in fields(self.model)})
