"""Fitting, tracing and plotting on PyPy and in Pyodide."""

import json
import os

from helpers import ROOT, python, run

SCRIPT = """
import ldf
X, y = ldf.datasets.load("iris")
clf = ldf.Classifier().fit(X, y)
clf.save("m.json")
t = ldf.trace([[0, 0], [0, 1], [1, 0], [1, 1]], [1, 1, 2, 2])
print(ldf.load("m.json").score(X, y), t.hyperplanes[0], clf.plot(X, y).to_svg()[:4], t.to_html()[:9])
"""
EXPECTED = "0.98 g(x) = -2 x1 + 1 <svg <!DOCTYPE"


def test_pypy(tmp_path):
    assert run("pypy3", "-c", SCRIPT, cwd=tmp_path).stdout.strip() == EXPECTED


def test_pyodide(tmp_path):
    python(ROOT / "tools" / "build_pyz.py", tmp_path / "ldf.pyz")
    script = json.dumps("import sys; sys.path.insert(0, '/ldf.pyz')" + SCRIPT)
    (tmp_path / "main.cjs").write_text(f"""
        require("pyodide").loadPyodide().then((pyodide) => {{
            pyodide.FS.writeFile("/ldf.pyz", require("fs").readFileSync("ldf.pyz"));
            pyodide.runPython({script});
        }});""")
    done = run("node", "main.cjs", cwd=tmp_path, env={"NODE_PATH": os.environ["NODE_PATH"]})
    assert done.stdout.strip() == EXPECTED
