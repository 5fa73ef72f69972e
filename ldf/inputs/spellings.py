"""Whether spellings such as Yes, yes and YES are one value. AA, Aa and aa are not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Callable

from ..errors import InputError
from .cells import loosely
from .kinds import Kind, Place


def with_spellings(kind: Kind, words: Sequence[str | None], case: str | None, place: Place) -> Kind:
    """The kind, with what the words show about case, and the slips that follow from that."""
    counts = Counter(text for text in words if text)
    folds = case == "fold"
    if case is None:
        folds = _case_is_careless(counts, lambda text: place(words.index(text)))
    slips = {slip: usual for usual, *others in _groups(counts, folds) for slip in others}
    return kind._replace(folds=folds, slips=slips)


def _groups(counts: Counter[str], fold: bool) -> list[list[str]]:
    """The spellings of each value, the commonest first."""
    groups: dict[str, list[str]] = {}
    for text, _ in counts.most_common():
        groups.setdefault(loosely(text, fold), []).append(text)
    return list(groups.values())


def _case_is_careless(spelt: Counter[str], place_of: Callable[[str], str]) -> bool:
    counts = Counter(
        {usual: sum(spelt[s] for s in (usual, *rest)) for usual, *rest in _groups(spelt, False)}
    )
    pairs = [(usual, other) for usual, *others in _groups(counts, True) for other in others]
    common = [
        (usual, other)
        for usual, other in pairs
        if counts[other] > max(counts[usual] / 4, min(1, counts[usual] / 2))
    ]
    if not common and any(map(_is_a_word, counts)):  # nothing but the odd slip, among words
        return True
    if len(pairs) > 1 and any(_is_a_word(a) and _is_plain(a) and _is_plain(b) for a, b in pairs):
        return True
    doubtful = [pair for pair in pairs if pair not in common or _is_a_word(pair[0])]
    if doubtful:
        usual, other = doubtful[0]
        raise InputError(
            f"{place_of(other)}: {other!r} may be {usual!r} in another case (--case fold), "
            "or a value of its own (--case keep)"
        )
    return False


def _is_a_word(text: str) -> bool:
    """Three different letters or more. Case carries meaning in shorter symbols: mW, MW, Co, CO."""
    return len(set(filter(str.isalpha, text.casefold()))) >= 3


def _is_plain(text: str) -> bool:
    return text in (text.lower(), text.upper(), text.capitalize(), text.title())
