"""The descent rules in words, as their options make them, for the head of a sheet."""

from __future__ import annotations

from ..text.language import Sentence, joined, lines, plural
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


def averaged_perceptron(rate: float) -> str:
    rule = Sentence(
        "The averaged perceptron: the answer is the mean of the perceptron's w after each "
        "sample shown."
    )
    return lines(rule, rate_in_words(rate))


def pocket(rate: float) -> str:
    rule = Sentence(
        "The pocket algorithm: run the perceptron, and keep in a pocket the w with the fewest "
        "errors."
    )
    return lines(rule, rate_in_words(rate))


def gradient(rate: float, schedule: str, batch_size: int | str) -> str:
    return lines(
        Sentence(
            "Gradient descent on J(w) = ½ Σ (|w·y| − w·y), which is −Σ w·y over the mistakes."
        ),
        joined([rate_in_words(rate, schedule), batch_in_words(batch_size)]),
    )


def relaxation(rate: float, margin: float) -> str:
    b = "b" if margin == 1 else f"{fraction(margin)} b"
    update = Sentence("Relaxation: whenever w·y < {b}, set w ← w + η ({b} − w·y) y / |y|².", b=b)
    return lines(update, rate_in_words(rate))


def widrow_hoff(rate: float | None, schedule: str, batch_size: int | str) -> str:
    update = Sentence(
        "Widrow-Hoff (LMS): gradient descent on J(w) = ½ Σ (w·y − b)², by w ← w + η (b − w·y) y."
    )
    eta = "" if rate is None else rate_in_words(rate, schedule)
    batch = "" if batch_size == 1 else batch_in_words(batch_size)
    return lines(update, joined([eta, batch]))


def ho_kashyap(rate: float, stop: str) -> str:
    until = Sentence("It goes on until e = 0.") if stop == "zero" else ""
    return lines(
        Sentence("Ho-Kashyap: repeat w = Y⁺b, e = Y w − b, b ← b + η (e + |e|)."),
        joined([rate_in_words(rate), until]),
    )


def potentials() -> str:
    return Sentence(
        "Potential functions, with K(x, z) = φ(x)·φ(z): on each mistake, w·y ≤ 0, "
        "add y to w. There is no bias."
    )


def potentials_in_the_dual() -> str:
    return Sentence(
        "Potential functions: on each mistake, s g(xᵢ) ≤ 0, set αᵢ ← αᵢ + 1. w₀ stays 0."
    )
