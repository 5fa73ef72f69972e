"""The solution to a question that gives the functions."""

from __future__ import annotations

from collections.abc import Sequence

from ..classifier import Classifier
from ..text.document import Document, Shown
from ..worked.decision import decision_sheet, title
from .dice import Point


class Decisions(Shown):
    """`clf.explain` for each of several points, on one sheet."""

    def __init__(self, clf: Classifier, points: Sequence[Point]) -> None:
        self.classifier = clf
        self.explanations = [clf.explain(point) for point in points]

    def document(self, lang: str = "en") -> Document:
        """The sheet, before it is written in any format."""
        return decision_sheet(self.classifier.model_, self.explanations, lang)

    def to_text(self, lang: str = "en") -> str:
        """Plain text, with aligned columns."""
        return self.document(lang).to_text()

    def to_markdown(self, lang: str = "en") -> str:
        """Markdown with pipe tables."""
        return self.document(lang).to_markdown()

    def to_latex(self, lang: str = "en") -> str:
        """A whole LaTeX document."""
        return self.document(lang).to_latex()

    def to_html(self, lang: str = "en") -> str:
        """A whole page."""
        return self.document(lang).to_page(title())

    def to_dict(self) -> dict[str, object]:
        """Plain values for JSON."""
        return {"points": [each.to_dict() for each in self.explanations]}
