"""Whether spellings such as Yes, yes and YES are one value. AA, Aa and aa are not."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ..errors import InputError
from .cells import loosely
from .kinds import Kind, Place


def with_spellings(kind: Kind, words: Sequence[object], case: str | None, place: Place) -> Kind:
    """The kind, with what the words show about case, and the slips that follow from that."""
    counts = Counter(text for text in words if isinstance(text, str))
    folds = case == "fold"
    if case is None:
        folds = _case_is_careless(words, counts, place)
    slips = {slip: usual for usual, *others in _groups(counts, folds) for slip in others}
    return kind._replace(folds=folds, slips=slips)


def _groups(counts: Counter[str], fold: bool) -> list[list[str]]:
    """The spellings of each value, the commonest first."""
    groups: dict[str, list[str]] = {}
    for text, _ in counts.most_common():
        groups.setdefault(loosely(text, fold), []).append(text)
    return list(groups.values())


def _case_is_careless(words: Sequence[object], spelt: Counter[str], place: Place) -> bool:
    """Yes if the table shows it, no if symbols are each common, and otherwise a stop."""
    counts: Counter[str] = Counter()  # of the values that remain if case matters
    for group in _groups(spelt, fold=False):
        counts[group[0]] = sum(spelt[text] for text in group)
    usual = {other: first for first, *others in _groups(counts, fold=True) for other in others}
    if not usual:
        return any(map(_is_a_word, counts)) and not any(map(_is_a_gene, counts))

    rare = [text for text in usual if _is_rare(counts[text], counts[usual[text]])]
    all_rare = len(rare) == len(usual)
    varied_words = []
    if not any(map(_is_a_gene, [*usual, *usual.values()])):
        varied_words = list(filter(_is_a_word, usual))
        if varied_words and (all_rare or len(usual) > 1):  # a slip, or Yes, yes, No, no
            return True
        if all_rare and len(set(usual.values())) > 1:  # the odd m and f among M and F
            return True
    if doubtful := rare + varied_words:
        text = doubtful[0]
        raise InputError(
            f"{place(words.index(text))}: {text!r} may be {usual[text]!r} in another case "
            "(--case fold), or a value of its own (--case keep)"
        )
    return False


def _is_rare(count: int, usual_count: int) -> bool:
    return 4 * count <= usual_count or count == 1 < usual_count


def _is_a_word(text: str) -> bool:
    """Three different letters or more. Case carries meaning in shorter symbols: mW, MW, Co, CO."""
    return len(set(filter(str.isalpha, text.casefold()))) >= 3 or text.casefold() == "no"


def _is_a_gene(text: str) -> bool:
    """Pairs of alleles, as in AaBbCc, or a symbol such as BRCA1, which in a mouse is Brca1."""
    return bool(re.fullmatch(r"(?i:([a-z])\1 ?)+|[A-Z]{2,}\d\w*", text))
