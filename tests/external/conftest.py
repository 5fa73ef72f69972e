import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def opened(browser, tmp_path):
    """Opens HTML from a file, and afterwards requires that nothing went wrong or out."""
    page, trouble, file = browser.new_page(), [], tmp_path / "page.html"
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

    def show(html):
        file.write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield show
    page.close()
    assert trouble == []
