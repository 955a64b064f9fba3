"""Fixtures for tests that drive the built site in Chromium, with the real runtime.

    def test_something(page, host, problems):
        page.goto(host.url)                   # The site, under a sub-path.
        page.wait_for_selector("body[data-state=ready]")
        host.stop()                           # See `Host` for faults and new releases.
        problems.expect("QuotaExceeded")      # Any other console error fails the test.
        assert violations(page) == []         # From `tests.browser.checks`.

`page` is a blank tab in a fresh `context`; `context.new_page()` opens a second tab.
`new_context(viewport=..., has_touch=True)` takes Playwright's options.
The page's policy forbids `eval`, so give `wait_for_function` a function, not an expression.
"""

import pytest
from playwright.sync_api import expect, sync_playwright

from hwr.site import build
from hwr.site.files import read
from tests.browser import chromium
from tests.browser.app import App
from tests.browser.checks import Problems
from tests.browser.host import Host

PATIENCE_MS = 60_000  # Long, so that a busy machine fails no test.
expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture(scope="session")
def site_files(site_folder):
    return read(site_folder, "**/[!.]*")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    browser = playwright.chromium.launch(executable_path=chromium.program(playwright))
    yield browser
    browser.close()


@pytest.fixture
def host(site_files):
    host = Host(site_files)
    yield host
    host.stop()


@pytest.fixture
def problems(host):
    problems = Problems(host.url)
    yield problems
    assert problems.unexpected() == []


@pytest.fixture
def new_context(browser, problems):
    contexts = []

    def new_context(**options):
        context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        problems.watch(context)
        contexts.append(context)
        return context

    yield new_context
    for context in contexts:
        context.close()


@pytest.fixture
def with_profile(playwright, problems, tmp_path):
    """Starts a browser of its own, whose profile in `tmp_path` outlasts it. Use it in `with`."""

    def with_profile(**options):
        options["executable_path"] = chromium.program(playwright)
        context = playwright.chromium.launch_persistent_context(tmp_path, **options)
        context.set_default_timeout(PATIENCE_MS)
        problems.watch(context)
        return context

    return with_profile


@pytest.fixture
def context(new_context):
    return new_context()


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def app(page, host):
    """The page, ready, with an empty project open."""
    return App(page).open(host.url).new_project()
