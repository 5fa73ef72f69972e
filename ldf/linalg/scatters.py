"""The scatter within and between classes, and dividing by the first even when it is singular."""

from __future__ import annotations

from .ridge import shortest
from .symmetric import Symmetric
from .vectors import Matrix, Vector, add, mean, rounding, scale, scatter

Group = tuple[Matrix, Vector]  # one class: its rows and their weights


def by_class(rows: Matrix, labels: list[int], weights: Vector) -> list[Group]:
    """Each class's rows and weights."""
    groups: list[Group] = [([], []) for _ in range(max(labels) + 1)]
    for x, k, c in zip(rows, labels, weights):
        groups[k][0].append(x)
        groups[k][1].append(c)
    return groups


def scatters(groups: list[Group], shrinkage: float = 0) -> tuple[Matrix, Matrix, Matrix]:
    """The class means, the scatter within the classes, and the scatter between them."""
    means, sizes = [mean(X, c) for X, c in groups], [sum(c) for _, c in groups]
    m = mean(means, sizes)
    S_w, *others = [scatter(X, c, mk) for (X, c), mk in zip(groups, means)]
    for S in others:
        S_w = list(map(add, S_w, S))
    S_b = scatter(means, sizes, m)
    for j, mj in enumerate(m):  # a column that varies only by rounding is constant
        if S_w[j][j] + S_b[j][j] <= rounding(mj, 1e-27) * sum(sizes) * mj * mj:
            for S in (S_w, S_b):
                S[j] = scale(0, S[j])
                for row in S:
                    row[j] *= 0
    if shrinkage:
        average = sum(row[j] for j, row in enumerate(S_w)) / len(m)
        varies = [bool(S_w[j][j] or S_b[j][j]) for j in range(len(m))]
        S_w = [scale(1 - shrinkage, row) for row in S_w]
        for j, row in enumerate(S_w):
            row[j] += shrinkage * average * varies[j]
    return means, S_w, S_b


def divide(S_w: Matrix, S_b: Matrix, differences: Matrix) -> tuple[Matrix, dict[str, str]]:
    """S_w⁻¹ d for each d, and a note of what was done if S_w is singular.

    A direction in which the means differ but no class spreads is the best there is, and a
    pseudo-inverse would discard it. Adding some S_b keeps it. For two classes the amount does
    not change w's direction; for more it must be small.
    """
    S_t = list(map(add, S_w, S_b))
    S, factored, used = S_w, Symmetric(S_w, tolerance=1e-11), "its pseudo-inverse"
    flat = any(row[j] < rounding(row[j], 1e-20) * S_t[j][j] for j, row in enumerate(S_w))
    if flat or (
        factored.dependent and len(Symmetric(S_t, 1e-11).dependent) < len(factored.dependent)
    ):
        share = 1 if len(differences) == 1 else 10**6
        S = [[a + b / share for a, b in zip(*rows)] for rows in zip(S_w, S_b)]
        factored, used = Symmetric(S, tolerance=1e-11), "S_w + S_b" + f" / {share}" * (share > 1)
    copies = {j: factored.solve(S[j]) for j in factored.dependent if S[j][j]}
    note = {"note": f"S_w is singular, so {used} stands in for it."}
    singular = S is not S_w or factored.dependent
    return [shortest(factored.solve(d), copies) for d in differences], note if singular else {}
