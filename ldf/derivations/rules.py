"""The descent rules in words, as their options make them, for the head of a sheet."""

from __future__ import annotations

from ..text.language import Sentence, joined, plural
from ..text.wording import fraction


def rate_in_words(rate: float, schedule: str = "constant") -> str:
    """What η is at each update."""
    if schedule == "constant":
        return Sentence("Here η = {rate}.", rate=fraction(rate))
    return Sentence("Here η = {rate}, divided by k at the k-th update.", rate=fraction(rate))


def batch_in_words(size: int | str) -> str:
    """A sentence to add to a rule, unless the whole set is one batch."""
    if size == "all":
        return ""
    return plural(int(size), "A batch has {n} sample.", "A batch has {n} samples.")


def settings(rate: float, schedule: str, order: str) -> str:
    """The perceptron's rate, and the order of its samples if that is not the usual one."""
    said = [rate_in_words(rate, schedule)]
    if order == "restart":
        said.append(Sentence("After each update, go back to the first sample."))
    return joined(said)


def perceptron(margin: float) -> str:
    return Sentence(
        "The perceptron: on each mistake, w·y ≤ {margin}, set w ← w + η y.", margin=fraction(margin)
    )


def in_the_dual(margin: float) -> str:
    return Sentence(
        "The dual perceptron: on each mistake, s g(xᵢ) ≤ {margin}, "
        "set αᵢ ← αᵢ + η and w₀ ← w₀ + η s.",
        margin=fraction(margin),
    )


def about_zero(zero: str) -> str:
    if zero == "positive":
        return Sentence("But equality is no mistake for a sample of the positive class.")
    if zero == "negative":
        return Sentence("But equality is no mistake for a sample of the negative class.")
    return ""


def linear_machine(margin: float) -> str:
    if not margin:
        return Sentence(
            "When a rival j scores as high as the true class k: wₖ ← wₖ + η y and wⱼ ← wⱼ − η y."
        )
    return Sentence(
        "When a rival j scores within {margin} of the true class k: "
        "wₖ ← wₖ + η y and wⱼ ← wⱼ − η y.",
        margin=fraction(margin),
    )


def punished(punish: str, ties: str, strict: bool) -> str:
    """Which rivals lose the sample, and what a tie means."""
    first = Sentence("first") if ties == "lowest" else Sentence("last")
    who = {
        "top": Sentence("Only the highest rival is punished, the {first} in a tie.", first=first),
        "violators": Sentence("Every such rival is punished."),
        "all": Sentence("Every other class is punished."),
    }[punish]
    if strict:
        return who
    tie = Sentence("A tie in which the true class comes {first} is no mistake.", first=first)
    return joined([who, tie])
