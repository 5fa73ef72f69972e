"""One more feature, the squared distance from the centre. Its boundaries are circles."""

from dataclasses import dataclass, field, replace

from ldf.linalg import dot, mean, subtract


@dataclass(frozen=True)
class Radius:
    """The inputs, and their squared distance from the mean."""

    centre_: list = field(default_factory=list)  # the underscore marks it as learnt

    def fit(self, rows, sample_weights, standardize):
        centre = mean(rows, sample_weights) if standardize else [0] * len(rows[0])
        return replace(self, centre_=centre)

    def __call__(self, x):
        offset = subtract(x, self.centre_)
        return [*x, dot(offset, offset)]

    def names(self, inputs):
        return [*inputs, "r²"]
