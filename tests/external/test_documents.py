"""The step-through page and the figures in Chromium, and worked solutions through LaTeX."""

import runpy
import shutil

import pytest
from helpers import HOSTILE, ROOT, SOLVERS, SQUARE, clouds, run
from playwright.sync_api import sync_playwright

import ldf
from ldf.text.document import Document


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def opened(browser, tmp_path):
    """Opens HTML from a file, and afterwards requires that nothing went wrong or out."""
    page, trouble, file = browser.new_page(), [], tmp_path / "page.html"
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

    def show(html):
        file.write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield show
    page.close()
    assert trouble == []


def test_the_controls(opened):
    page = opened(ldf.trace(*SQUARE).to_html())

    def picture():
        return page.locator(".picture:visible").inner_html()

    start = picture()
    page.click("#next")
    assert "w ← (0, 0, 0) + 1·(0, 0, 1) = (0, 0, 1)" in page.inner_text("#said")
    assert page.inner_text("tr.now").split()[:3] == ["1", "1", "y1"]
    assert picture() != start and page.locator(".picture:visible .ring").get_attribute("d")
    page.keyboard.press("ArrowRight")
    assert "nothing changes" in page.inner_text("#said")
    page.locator("#slider").fill("7")
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#said").startswith("Step 6")
    page.click("#play")
    page.wait_for_function("document.getElementById('slider').value >= 8")
    page.click("#play")
    paused = page.inner_text("#said")
    page.wait_for_timeout(900)
    assert page.inner_text("#said") == paused


@pytest.mark.parametrize(
    ("data", "options", "expected"),
    [
        (clouds(HOSTILE, n=2), {}, "data-region"),
        (clouds(n=2), {"strategy": "one-vs-one", "solver": "gradient"}, "data-region"),
        (([[0, 0, 1], [1, 0, 0], [0, 1, 0]], [1, 2, 2]), {}, "training errors"),
        (ldf.datasets.load("xor"), {"features": "polynomial"}, "data-region"),
        (ldf.datasets.load("xor"), {}, "data-region"),
        (ldf.datasets.load("xor"), {"solver": "max-margin"}, "data-region"),
        *((SQUARE, {"solver": solver}, "data-region") for solver in SOLVERS),
    ],
)
def test_every_frame_shows_and_matches_its_row(opened, data, options, expected):
    page = opened(ldf.trace(*data, **options).to_html())
    frames = page.evaluate("""() => script.map((_, k) => {
        show(k);
        return [byId("said").textContent, document.querySelector("tr.now td")?.textContent];
    })""")
    assert all(said.startswith(f"Step {row}") for said, row in frames if row)
    assert expected in page.locator(".picture:visible").inner_html()


def test_two_traces_in_a_notebook_do_not_interfere(opened):
    page = opened(ldf.trace(*SQUARE)._repr_html_() * 2)
    for summary in page.query_selector_all("summary"):
        summary.click()
    first, second = page.frames[1:]
    first.click("#next")
    assert [frame.inner_text("#said")[:5] for frame in (first, second)] == ["Step ", "Start"]


def test_no_text_overlaps_or_is_cut_off(opened):
    figures = [draw() for draw in runpy.run_path(str(ROOT / "examples" / "gallery.py"))["FIGURES"]]
    for labels in (HOSTILE, range(10), ["W" * 70, "很长的名字" * 9, "c", "d", "e"]):
        X, y = clouds(labels)
        X = [[1.7e9 + 1000 * u, 1e-7 * v] for u, v in X]
        clf = ldf.Classifier().fit(X, y)
        figures += [clf.plot(X, y), ldf.evaluate(clf, X, y).plot_confusion()]
    page = opened('<meta charset="utf-8">' + "".join(map(str, figures)))
    assert [] == page.evaluate("""() => [...document.querySelectorAll("body > svg")].flatMap((svg) => {
        const frame = svg.getBoundingClientRect();
        const texts = [...svg.querySelectorAll("text")].map((t) => [t.textContent, t.getBoundingClientRect()]);
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
        return texts.filter(([, a], i) => a.left < frame.left || a.right > frame.right || a.bottom > frame.bottom
            || texts.slice(0, i).some(([, b]) => meet(a, b))).map(([words]) => words);
    })""")


@pytest.mark.parametrize(
    ("data", "options"),
    [
        *(
            (clouds(HOSTILE[:2], n=8, spread=2), {"solver": solver, "max_steps": 70})
            for solver in SOLVERS
        ),
        (clouds([*HOSTILE, "[é] ^~ 😀 ж"], n=2), {"features": "polynomial:4"}),
        (ldf.datasets.load("iris"), {"solver": "fisher"}),
    ],
)
def test_latex_compiles(data, options, tmp_path):
    (tmp_path / "t.tex").write_text(ldf.trace(*data, **options).to_latex(), encoding="utf-8")
    assert (
        "Output written"
        in run("pdflatex", "-halt-on-error", "t.tex", cwd=tmp_path, errors="replace").stdout
    )


def test_every_kind_of_solution_compiles_in_chinese_with_no_character_lost(tmp_path):
    page = Document("zh")
    for kind in ldf.exercises.KINDS:
        page.extend(ldf.exercise(kind, seed=1).document("zh", solution=True))
    for solver in SOLVERS:
        page.extend(ldf.trace(*clouds("甲乙", n=3), solver, max_steps=5).document(lang="zh"))
    (tmp_path / "t.tex").write_text(page.to_latex(), encoding="utf-8")
    run("xelatex", "-halt-on-error", "t.tex", cwd=tmp_path, errors="replace")
    log = (tmp_path / "t.log").read_text(errors="replace")
    assert "Output written" in log and "Missing character" not in log
