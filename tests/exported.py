"""The models that the export tests run, each with rows to predict."""

import io

from helpers import DATA, HOSTILE, MAPS, STRATEGIES, clouds

import ldf

CASES = [
    *((s, f) for s in [*STRATEGIES, "one-vs-rest:last_by_default"] for f in [None, *MAPS]),
    (
        "one-vs-one",
        ["rbf:3", "polynomial:2,interactions=false", "terms:x1,exp(x2/9),tanh(x3)^-1,2^x4"],
    ),
    *(("kernel", k) for k in ["linear", "polynomial:3,constant=1/2", "gaussian", "laplacian"]),
    ("two classes", None),
    ("penguins", "polynomial"),
    ("hostile names", None),
]


def model_and_rows(strategy, features):
    if strategy == "penguins":
        X, y = ldf.read_table(DATA / "penguins-raw.csv", "Species", ignore="Comments")
        unseen = [["Atlantis" if cell == "Torgersen" else cell for cell in x] for x in X[:20]]
        return ldf.Classifier(features=features).fit(X, y), X + unseen
    if strategy == "hostile names":
        text = '"a*/""\n$b",*/ \\,k\n1,"?""?/",-1\n2,甲,1\n,\\n,1\n0,甲,-1\n'
        X, y = ldf.read_table(io.StringIO(text), header=True)
        return ldf.Classifier().fit(X, y), X
    if strategy == "two classes":
        return ldf.Classifier().fit([[-1], [1]], [7, 3]), [[-1], [0], [1]]  # 0 is an exact tie
    X, y = clouds([*HOSTILE, "plain"], spread=2)
    if strategy == "kernel":
        return ldf.Classifier("svm", features="terms:x,y/2", kernel=features).fit(X, y), clouds(
            "abcde", 30, 3
        )[0]
    return ldf.Classifier("fisher:0.1", strategy, features).fit(X, y), clouds("abcde", 30, 3)[0]
