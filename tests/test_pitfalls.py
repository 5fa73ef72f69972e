"""Small inputs, made for ldf, on which linear classifiers are known to let their users down."""

import re
from fractions import Fraction as F

import pytest
from helpers import weights

import ldf
from ldf import Classifier, Hyperplane, trace


def test_perceptron_in_raw_units():
    X, y = [[150], [160], [175], [185]], [0, 0, 1, 1]
    t = trace(X, y, max_steps=20_000)
    assert (t.hyperplanes, t.updates, t.passes) == ([Hyperplane([5], -803)], 11081, 5141)
    t = trace([[x - 167.5] for (x,) in X], y)
    assert (t.hyperplanes, t.updates, t.passes) == ([Hyperplane([F(35, 2)], -1)], 1, 2)
    assert trace(X, y).status == "limit"
    with pytest.warns(ldf.LimitWarning, match="limit"):
        raw = Classifier("perceptron", standardize=False, shuffle=False).fit(X, y)
    assert raw.runs_[0].status == "limit"
    assert "does not show inseparability" in str(raw)
    assert Classifier("perceptron").fit(X, y).predict(X) == y


def test_nobody_claims():
    X, y = [[-6, 0], [-8, -2], [6, 0], [8, -2], [0, 8], [0, 10]], list("aabbcc")
    exact = [[F(-1, 6), F(-1, 8), 0], [F(1, 6), F(-1, 8), 0], [0, F(1, 4), -1]]
    assert [g.augmented for g in trace(X, y, "max-margin", "one-vs-rest").hyperplanes] == exact
    clf = Classifier("max-margin", "one-vs-rest").fit(X, y)
    decisions = [clf.decide(x) for x in ([0, 2], [0, -30], [-7, -1])]
    assert [d[:3] for d in decisions] == [
        (None, "unclaimed", []),
        (None, "contested", ["a", "b"]),
        ("a", "decided", ["a"]),
    ]
    assert decisions[2].scores == pytest.approx([31 / 24, -25 / 24, -5 / 4])


@pytest.mark.parametrize("names", ["abc", "cab", "bca", "cba"])
def test_a_cycle_of_votes(names):
    X, y = [[8, 3], [4, 3], [3, 5], [1, 4], [1, 7], [1, 5]], [k for k in names for _ in "12"]
    clf = Classifier("max-margin").fit(X, y)
    assert clf.decide([0, 1])[:3] == (None, "unclaimed", ["a", "b", "c"])
    (scores,) = clf.decision_function([[0, 1]])
    assert clf.predict([[0, 1]]) == [names[0]] == [clf.classes_[scores.index(max(scores))]]
    if names == "abc":
        exact = [2 / 5, -4 / 5, 9 / 5, 6 / 13, -4 / 13, 1 / 13, 1, -2, 8]
        assert weights(clf) == pytest.approx(exact)


def test_hard_margin_on_inseparable_classes():
    X, y, shares = [[0, 0], [4, 0], [0, 4], [1, 1]], [0, 0, 0, 1], [F(1, 2), F(1, 4), F(1, 4), 1]
    with pytest.raises(ldf.InseparableError, match="no hard margin") as caught:
        Classifier("max-margin").fit(X, y)
    assert (caught.value.coefficients, caught.value.point) == (shares, [1, 1])
    assert ldf.separability(X, y).coefficients == shares
    t = trace(X, y, "max-margin")
    assert (t.status, t.hyperplanes) == ("inseparable", [])
    assert "both convex hulls: (1, 1)" in t.to_text()


def test_fisher_with_no_scatter_along_the_separating_column():
    X, y = [[2, 1], [2, 4], [2, 6], [5, 2], [5, 5], [5, 7]], [0, 0, 0, 1, 1, 1]
    t = trace(X, y, "fisher")
    assert t.steps[0].notes["S_w"] == [[0, 0], [0, F(76, 3)]]
    for g in (t.hyperplanes[0], Classifier("fisher").fit(X, y).discriminants_[0].hyperplane):
        assert (g.normal, -g.bias / g.weights[0]) == (pytest.approx([1, 0]), pytest.approx(3.5))
    (g,) = trace([[3], [3], [8], [8]], [0, 0, 1, 1], "fisher").hyperplanes
    assert g([F(11, 2)]) == 0 < g([8])
    X, y = [*X, [9, 1], [9, 9], [9, 3]], [*y, 2, 2, 2]
    assert Classifier("fisher", "linear-machine").fit(X, y).predict(X) == y


def test_a_score_is_not_a_distance():
    X, y, queries = [[0, 0], [-3, -4], [6, 8], [9, 12]], [0, 0, 1, 1], [[6, 8], [0, 0], [3, 4]]
    (g,) = trace(X, y, "max-margin").hyperplanes
    assert g == Hyperplane([F(3, 25), F(4, 25)], -1)
    assert list(map(g, queries)) == [1, -1, 0]
    assert list(map(g.distance, queries)) == pytest.approx([5, -5, 0])
    clf = Classifier("max-margin").fit(X, y)
    assert [clf.decide(x)[:2] for x in queries] == [
        (1, "decided"),
        (0, "decided"),
        (None, "boundary"),
    ]


def test_any_labels_give_the_same_picture():
    X, pictures = [[1, 0], [1, 3], [5, 0], [5, 3]], set()
    for west, east in [("west", "east"), (-1, 1), (7, 40), (False, True)]:
        y = [west, west, east, east]
        assert trace(X, y, "max-margin", positive=east).hyperplanes == [
            Hyperplane([F(1, 2), 0], F(-3, 2))
        ]
        svg = Classifier("max-margin").fit(X, y).plot(X, y).to_svg()
        regions = dict(re.findall(r'd="([^"]*)" fill="(#\w+)"[^>]*data-region', svg))
        samples = re.findall(r'd="M([\d.]+)[^"]*" fill="(#\w+)"[^>]*data-class', svg)[:2]
        for x, colour in samples:
            (own,) = [d for d, fill in regions.items() if fill == colour]
            assert ("420," in own) == (float(x) > 210)
        pictures.add(frozenset(frozenset(re.findall(r"[\d.]+,[\d.]+", d)) for d in regions))
    assert len(pictures) == 1


@pytest.mark.parametrize("batch", [1, "all"])
def test_a_large_rate_is_reported_as_divergence(batch):
    X, y, solver = (
        [[100], [120], [180], [200]],
        [0, 0, 1, 1],
        f"widrow-hoff:rate=0.01,batch_size={batch}",
    )
    assert trace(X, y, "least-squares").hyperplanes == [Hyperplane([F(2, 85)], F(-60, 17))]
    assert trace(X, y, solver).status == trace(X, y, solver, exact=False).status == "diverged"
    with pytest.raises(ldf.DivergedError, match=r"widrow-hoff.*lower the rate"):
        Classifier(solver, standardize=False).fit(X, y)
    assert Classifier(f"widrow-hoff:batch_size={batch}").fit(X, y).predict(X) == y


def test_the_weights_at_each_step_are_data():
    t = trace([[2, 1], [0, 2], [1, -1], [-1, 0]], [1, 1, 0, 0])
    assert [step[:3] for step in t.steps] == [([2, 1, 1], 1, (0,)), ([1, 2, 0], 1, (2,))]
    assert t.passes == 2


def test_export_includes_the_feature_map():
    X, y, code = [[-3], [-1], [1], [3]], ["out", "in", "in", "out"], {}
    clf = Classifier("max-margin", features="polynomial").fit(X, y)
    assert weights(clf) == pytest.approx([0, 1 / 4, -5 / 4])
    exec(clf.export("python"), code)
    assert [code["predict"]([x]) for x in (0, 2, -2.5)] == ["in", "in", "out"]


def test_a_model_file_is_only_data(tmp_path):
    X, y = [[0, 1], [1, 0], [3, 2], [2, 4]], ["no", "no", "yes", "yes"]
    Classifier("least-squares").fit(X, y).save(tmp_path / "m.json")
    clf = ldf.load(tmp_path / "m.json")
    assert weights(clf) == pytest.approx([5 / 9, 22 / 63, -13 / 9])
    assert clf.predict(X) == y
