"""Exported models, run for real."""

import json

import pytest
from exported import CASES, model_and_rows
from helpers import run

cases = pytest.mark.parametrize(("strategy", "features"), CASES)


@cases
def test_micropython(strategy, features, tmp_path):
    clf, X = model_and_rows(strategy, features)
    (tmp_path / "model.py").write_text(clf.export("python"))
    (tmp_path / "main.py").write_text(
        f"from model import predict\nprint(sum(predict(x) == k for x, k in zip({X!a}, {clf.predict(X)!a})))"
    )
    assert int(run("micropython", "-X", "heapsize=32M", "main.py", cwd=tmp_path).stdout) == len(X)


@cases
def test_javascript(strategy, features, tmp_path):
    clf, X = model_and_rows(strategy, features)
    (tmp_path / "model.mjs").write_text(clf.export("js"))
    (tmp_path / "main.mjs").write_text(
        f'import {{predict}} from "./model.mjs"; console.log(JSON.stringify({json.dumps(X)}.map(predict)));'
    )
    assert json.loads(run("node", tmp_path / "main.mjs").stdout) == clf.predict(X)


@cases
def test_c(strategy, features, tmp_path):
    def cell(j, value):
        if isinstance(value, str):
            return f'category({j}, "' + "".join(f"\\{byte:03o}" for byte in value.encode()) + '")'
        return "NAN" if value is None else repr(value)

    clf, X = model_and_rows(strategy, features)
    calls = "".join(f"show((double[]){{{', '.join(map(cell, range(99), x))}}});\n" for x in X)
    (tmp_path / "model.c").write_text(clf.export("c"))
    (tmp_path / "main.c").write_text(
        "#include <math.h>\n#include <stdio.h>\n"
        "const char *predict(const double *x);\ndouble category(int j, const char *text);\n"
        'static void show(const double *x) { printf("%s\\t", predict(x)); }\n'
        f"int main(void) {{\n{calls}return 0; }}\n"
    )
    run(
        "gcc",
        "-std=c99",
        "-pedantic",
        "-Wall",
        "-Wextra",
        "-Werror",
        "model.c",
        "main.c",
        "-lm",
        cwd=tmp_path,
    )
    assert run(tmp_path / "a.out").stdout.split("\t")[:-1] == list(map(str, clf.predict(X)))
