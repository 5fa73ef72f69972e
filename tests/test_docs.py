"""Every example in the README and the docs runs, and gives what is shown."""

import re
import runpy

import pages
import pytest
from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", [p for p in PAGES if p.stem != "ecosystem"], ids=lambda p: p.stem)
def test_the_examples(page, tmp_path, monkeypatch):
    """The page on the ecosystem needs other packages, so tests/external runs it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    pages.check(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.stem)
def test_the_links(page):
    for path, anchor in re.findall(
        r'(?:(?<!")\]\(|src=")([^)"#]*)#?([^)"]*)', page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_the_figures_say_what_the_gallery_draws_today():
    def words(svg):
        return sorted(re.findall(r">([^<]+)</text>", svg))

    for draw in runpy.run_path(str(ROOT / "examples" / "gallery.py"))["FIGURES"]:
        kept = ROOT / "docs" / "figures" / f"{draw.__name__.replace('_', '-')}.svg"
        assert words(draw().to_svg()) == words(kept.read_text(encoding="utf-8"))
