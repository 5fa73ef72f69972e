"""Real installations, used from outside the checkout."""

import shutil

import pytest
from helpers import ROOT, python, run

CLEAN = {"PYTHONPATH": ""}


@pytest.fixture
def venv(tmp_path):
    python("-m", "venv", tmp_path / "venv")
    return lambda program, *arguments, **options: run(
        tmp_path / "venv" / "bin" / program, *arguments, cwd=tmp_path, env=CLEAN, **options
    )


def test_from_a_wheel(venv, tmp_path):
    venv("pip", "wheel", "--no-deps", ROOT)
    venv("pip", "install", "--no-index", *tmp_path.glob("ldf-*.whl"))
    assert "96.7%" in venv("ldf", "fit", "iris").stdout
    assert "<svg" in venv("ldf", "trace", "xor", "--format", "html", "--max-steps", 3).stdout
    assert list(tmp_path.glob("venv/lib/*/site-packages/ldf/py.typed"))
    venv("ldf", "play", "--site", "site")
    assert all(
        (tmp_path / "site" / name).exists() for name in ("index.html", "style.css", "main.js")
    )


def test_from_a_git_url_with_the_example_plugin(venv, tmp_path):
    plugin = shutil.copytree(ROOT / "examples" / "ldf-extras", tmp_path / "plugin")
    venv("pip", "install", f"git+{ROOT.as_uri()}", plugin)
    assert "96.7%" in venv("ldf", "fit", "iris").stdout
    assert venv("ldf", "list").stdout.count("[ldf-extras]") == 4
    parts = ["--solver", "kozinec", "--strategy", "output-codes:length=7", "--features", "radius"]
    assert "r²" in venv("ldf", "fit", "wine", *parts, "-o", "m.json", "--plot", "p.svg").stdout
    assert (tmp_path / "p.svg").read_text(encoding="utf-8").count("data-region") >= 3
    assert venv("ldf", "predict", "m.json", "wine").stdout.split()[1:4] == ["class_0"] * 3
    assert "converged" in venv("ldf", "trace", "--points", "0,0,a; 3,0,b; 0,3,c", *parts).stdout
    assert "%" in venv("ldf", "compare", "wine", *parts, "--jobs", 2).stdout
    assert "'radius'" in venv("ldf", "export", "m.json", check=False).stderr
    checks = "check_solver('kozinec'); check_strategy('output-codes'); check_feature_map('radius')"
    venv("python", "-c", f"from ldf.testing import *; {checks}; check_kernel('cauchy')")
    venv("ldf", "fit", "iris", "--kernel", "cauchy:gamma=1/2", "-o", "k.json")
    assert "distance" in venv("ldf", "export", "k.json").stdout
    venv("pip", "uninstall", "-y", "ldf-extras")
    assert (
        "install the package ldf-extras"
        in venv("ldf", "predict", "m.json", "wine", check=False).stderr
    )
