"""Ridge regression: minimise |w|² + Σ cᵢ (w·yᵢ − bᵢ)², where |w|² leaves out the bias."""

from __future__ import annotations

from collections.abc import Sequence

from ..linalg.vectors import Matrix, Numbers, Rows, Vector, add, combine, dot, gram, subtract, times
from .symmetric import Symmetric


class Ridge:
    """Ridge regressions on subsets of the samples. Work on one subset is reused for the next.

    There is one equation for each weight or, in the dual, one for each sample. The smaller
    system is solved.

    >>> Ridge([[1.0, 1.0], [1.0, -1.0]], [1.0, 1.0], [0.5, 0.5]).solve()
    [0.5, 0.0]
    """

    def __init__(self, Y: Rows, b: Numbers, c: Numbers) -> None:
        self.Y, self.b, self.c = Y, b, c
        self.summed: set[int] = set()  # the samples in A
        self.A: Matrix = []  # Σ c y yᵀ, and Σ c b y as a last row
        self.factored: list[int] = []  # the samples in K, in order
        self.K = Symmetric()
        self.products: dict[int, dict[int, float]] = {}  # yᵢ·yⱼ

    def solve(self, rows: Sequence[int] | None = None, rank: Numbers = ()) -> Vector:
        """The w for these samples, or for all. The likeliest to stay should rank first."""
        rows = range(len(self.Y)) if rows is None else rows
        if len(rows) >= len(self.Y[0]):
            return self._primal(rows)
        alphas, bias = self.multipliers(sorted(rows, key=rank.__getitem__) if rank else rows)
        return [*combine(list(alphas.values()), [self.Y[i] for i in alphas])[:-1], bias]

    def _primal(self, rows: Sequence[int]) -> Vector:
        """(I + Σ c y yᵀ) w = Σ c b y."""
        wanted = set(rows)
        if 2 * len(wanted ^ self.summed) > len(wanted):
            self.summed = set()
            self.A = []
        if changed := sorted(wanted ^ self.summed):
            Y = [self.Y[i] for i in changed]
            c = [self.c[i] if i in wanted else -self.c[i] for i in changed]
            change = [*gram(Y, c), combine(times(c, [self.b[i] for i in changed]), Y)]
            self.summed = wanted
            self.A = list(map(add, self.A, change)) if self.A else change
        *A, right = map(list, self.A)
        for j in range(len(A) - 1):
            A[j][j] += 1
        return Symmetric(A).solve(right)

    def multipliers(self, rows: Sequence[int]) -> tuple[dict[int, float], float]:
        """The α of w = Σ α y, and the bias: (Y Yᵀ + 1/c) α + bias·s = b, with s·α = 0."""
        wanted = set(rows)
        order = self.factored
        kept = next((k for k, i in enumerate(order) if i not in wanted), len(order))
        self.K.truncate(kept)
        del order[kept:]
        wanted.difference_update(order)
        for i in filter(wanted.__contains__, rows):
            y = self.Y[i]
            known = self.products.setdefault(i, {})
            order.append(i)
            for j in order:
                if j not in known:
                    known[j] = self.products[j][i] = dot(y, self.Y[j])
            self.K.append([*map(known.__getitem__, order[:-1]), known[i] + 1 / self.c[i]])
        s = [self.Y[i][-1] for i in order]
        alphas, bias = self.K.solve_bordered([self.b[i] for i in order], s)
        return dict(zip(order, alphas)), bias


def shortest(x: Vector, copies: dict[int, Vector]) -> Vector:
    """The minimum-norm solution of a singular system, from an x that is 0 in its spare columns.

    `copies[j]` is the combination tⱼ of the other columns that equals column j. Moving zⱼ onto
    column j gives the solutions x − Σ zⱼtⱼ, and the shortest is a ridge regression of x on t.
    """
    copies = {j: t for j, t in copies.items() if any(t)}
    if not copies:
        return x
    T = list(copies.values())
    zero = 0 * x[0]
    used = {i: [*row, zero] for i, row in enumerate(zip(*T)) if any(row)}
    z = Ridge(list(used.values()), [x[i] for i in used], [zero + 1] * len(used)).solve()[:-1]
    x = subtract(x, combine(z, T))
    for j, share in zip(copies, z):
        x[j] = share
    return x
