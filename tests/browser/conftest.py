"""Fixtures for tests that drive the built site in Chromium, with the real runtime.

    def test_something(page, host, problems):
        page.goto(host.url)                   # The site, under a sub-path.
        page.wait_for_selector("body[data-state=ready]")
        host.stop()                           # See `Host` for faults and new releases.
        problems.expect("QuotaExceeded")      # Any other console error fails the test.
        assert violations(page) == []         # From `tests.browser.checks`.

`page` is a blank tab in `context`; `context.new_page()` opens a second tab.
`new_context(viewport=..., has_touch=True)` takes Playwright's options, and makes a first visit.
`used_context(...)` has nothing stored either, but has the site cached and starts much sooner. It
outlives the test, so add scripts and listeners to its pages, and not to the context itself.
`context` is a used one in tests that take `app`, and otherwise a new one.
The page's policy forbids `eval`, so give `wait_for_function` a function, not an expression.
"""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from hwr.site import build
from hwr.site.files import read
from tests.browser import chromium
from tests.browser.app import App
from tests.browser.checks import Problems
from tests.browser.host import Host
from tests.browser.returning import ONE_PROCESS, Returning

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
    browser = playwright.chromium.launch(
        executable_path=chromium.program(playwright), args=[ONE_PROCESS]
    )
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def returning(browser, site_files):
    returning = Returning(browser, site_files)
    yield returning
    returning.close()


@pytest.fixture(scope="session")
def lasting_host(site_files):
    host = Host(site_files)
    yield host
    host.stop()


@pytest.fixture
def host(lasting_host, site_files):
    """Always at one address, which is where a used context has the site cached."""
    yield lasting_host
    lasting_host.reset(site_files)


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
def used_context(returning, host, problems):
    with ExitStack() as stack:

        def used_context(**options):
            context = stack.enter_context(returning.context(host, options))
            context.set_default_timeout(PATIENCE_MS)
            problems.watch(context)
            stack.callback(problems.unwatch, context)
            return context

        yield used_context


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
def context(request, new_context, used_context):
    return used_context() if "app" in request.fixturenames else new_context()


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def app(page, host):
    """The page, ready, with an empty project open."""
    return App(page).open_empty(host.url)
