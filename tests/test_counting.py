"""Each count against the things that it counts."""

from itertools import product

import pytest

import ldf
from ldf import counting


def on_a_curve(n, d):
    """No d + 1 points of (t, t², …) are in one hyperplane, and no d are dependent."""
    return [[t**k for k in range(1, d + 1)] for t in range(1, n + 1)]


def separable(X, y):
    return len(set(y)) == 1 or ldf.separability(X, list(y)).separable


def has_a_solution(rows, signs):
    """Whether some w has sign·(w·row) > 0 for every row: the origin is outside their hull."""
    signed = [[s * x for x in row] for s, row in zip(signs, rows)]
    return separable([*signed, [0] * len(rows[0])], [1] * len(rows) + [2])


@pytest.mark.parametrize(("n", "d"), [(1, 1), (4, 1), (3, 2), (4, 2), (6, 2), (6, 3)])
def test_covers_count_by_trying_every_labelling(n, d):
    X = on_a_curve(n, d)
    labellings = list(product([1, -1], repeat=n))
    found = sum(separable(X, y) for y in labellings)
    assert counting.separable_dichotomies(n, d) == found
    assert counting.separable_probability(n, d) * len(labellings) == found
    through_origin = sum(has_a_solution(X, y) for y in labellings)
    assert counting.separable_dichotomies(n, d, bias=False) == through_origin


@pytest.mark.parametrize(("m", "d"), [(0, 2), (3, 1), (3, 2), (5, 2), (5, 3)])
def test_regions_by_trying_every_pattern_of_signs(m, d):
    planes = on_a_curve(m, d + 1)  # weights and bias
    last_is_positive = [0] * d + [1]
    patterns = product([1, -1], repeat=m)
    found = sum(has_a_solution([*planes, last_is_positive], [*s, 1]) for s in patterns)
    assert counting.regions(m, d) == found


@pytest.mark.parametrize(("d", "r"), [(1, 4), (2, 2), (3, 3), (5, 2)])
def test_terms_against_the_polynomial_map(d, r):
    t = ldf.trace([[0] * d, [1] * d], [1, 2], features=f"polynomial:{r}")
    assert counting.polynomial_terms(d, r) == len(t.hyperplanes[0].augmented)


def test_the_capacity_is_two_points_a_weight():
    assert all(counting.separable_probability(2 * d + 2, d) == 0.5 for d in (1, 10, 1000))


@pytest.mark.parametrize("bad", [(-1, 2), (2.5, 2), (3, "2"), (10**9, 10**9)])
def test_bad_counts_are_refused(bad):
    for count in (counting.polynomial_terms, counting.regions, counting.separable_probability):
        with pytest.raises(ldf.InputError):
            count(*bad)
