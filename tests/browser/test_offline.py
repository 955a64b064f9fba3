"""Working with no network, and moving to a new release."""

import re
import time
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.app import App, shape
from tests.browser.checks import expect_offline_copy_to_fail
from tests.browser.conftest import PATIENCE_MS
from tests.browser.releases import app_file, numbered, variant

CACHED_URLS = """async () => {
  const caches_ = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  return (await Promise.all(caches_.map((cache) => cache.keys()))).flat().map(({ url }) => url);
}"""
LOOK_FOR_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((ended) => {
    installing.addEventListener("statechange", ended);
    setTimeout(ended, installing.state === "installing" ? 120_000 : 0);
  });
  return installing.state;
}"""


@pytest.fixture
def context(contexts, problems):
    """A new one, since these tests are about what a browser remembers."""
    with contexts.unused() as context:
        context.set_default_timeout(PATIENCE_MS)
        problems.watch(context)
        yield context


def visit(page, host):
    app = App(page).open(host.url)
    expect(page.get_by_text("Ready for offline use")).to_be_visible()
    return app


def apps_files(host):
    return at_once(host.files)


def at_once(names):
    """Without the extras that are fetched when the page is idle."""
    return [name for name in names if not re.search("extra-|handwriting/", name)]


def numbers(page):
    """The release that the page started from, and the one that a late import comes from."""
    return page.evaluate("async () => [number, (await later()).default]")


def come_back_to(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_after_one_visit_it_installs_and_learns_offline_in_a_restarted_browser(with_profile, host):
    host.caching = "no-store"
    with with_profile() as context:
        visit(context.pages[0], host)
        inspector = context.new_cdp_session(context.pages[0])
        assert inspector.send("Page.getAppManifest")["errors"] == []
        assert inspector.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    host.stop()
    with with_profile() as context:
        app = App(context.pages[0]).open(f"{host.url}index.html?from=home")
        app.new_project().teach("ring", "cross").expect_to_read(shape("cross", 5), "cross")
        app.go("How it works")
        expect(app.page.get_by_label("Sketch pad")).to_be_visible()


@pytest.mark.parametrize("caching", ["max-age=600", "no-cache"])
def test_a_first_visit_downloads_nothing_twice(page, host, caching):
    host.caching = caching
    visit(page, host)
    assert Counter(at_once(name for name, _ in host.sent)) == dict.fromkeys(apps_files(host), 1)


def test_the_extras_are_no_part_of_a_first_visit_and_are_kept_once_it_is_idle(page, host):
    page.clock.install()
    visit(page, host)
    assert not [name for name, _ in host.sent if name.startswith("extra-")]
    page.clock.fast_forward(15_000)
    extras = [host.url + name for name in host.files if name.startswith("extra-")]
    deadline = time.monotonic() + 60
    while not {*extras} <= {*page.evaluate(CACHED_URLS)}:
        assert time.monotonic() < deadline


def test_a_first_copy_that_was_cut_off_and_an_emptied_cache_are_filled_later(page, host):
    host.fail("licences.txt", "cut off")
    App(page).open(host.url)
    expect_offline_copy_to_fail(page)
    expect(page.get_by_text("Ready for offline use")).to_be_hidden()
    host.mend()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("Ready for offline use")).to_be_visible()

    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    visit(page, host)
    assert len(at_once(page.evaluate(CACHED_URLS))) == len(apps_files(host)) - 1  # less the worker


def test_python_starts_again_if_the_cache_loses_an_archive_as_it_is_read(used_context, host):
    page = used_context().new_page()
    visit(page, host)
    page.add_init_script("""
        const { fetch } = window;
        window.fetch = (url, options) => {
            if (window.lost || !url.endsWith("hwr.later.tgz")) return fetch(url, options);
            window.lost = true;
            return Promise.reject(new TypeError("Failed to fetch"));
        };
    """)
    app = App(page).reload().new_project().teach("ring", "cross")
    app.expect_to_read(shape("ring", 3), "ring")
    assert page.evaluate("lost")


def test_a_new_release_is_offered_and_never_mixed_with_the_old(context, page, host):
    host.files = numbered(1)
    app = visit(page, host).new_project().teach("ring")
    other = context.new_page()
    other_app = visit(other, host)
    page.evaluate("caches.open('another project').then((cache) => cache.add('licences.txt'))")

    host.files = numbered(2)
    host.sent.clear()
    come_back_to(page)
    expect(app.button("Update")).to_be_visible()
    assert not [name for name, _ in host.sent if name.startswith("runtime-")]
    host.stop()
    assert numbers(app.reload().page) == [1, 1]

    app.draw(shape("ring", 1))
    with page.expect_navigation():
        app.press("Update")
    app.ready().expect_counts({"ring": 1})
    expect(app.guess).to_have_text("ring")  # the ink is still on the pad
    assert numbers(page) == [2, 2]
    expect(page.get_by_text("Ready for offline use")).to_be_visible()

    assert numbers(other) == [1, 1]
    with other.expect_event("worker"):
        other.workers[0].evaluate("setTimeout(close)")
    other_app.ready().expect_to_read(shape("ring", 3), "ring")
    with other.expect_navigation():
        other_app.press("Update")
    assert numbers(other_app.ready().page) == [2, 2]

    other.close()
    cached = visit(page, host).page.evaluate(CACHED_URLS)
    assert len([url for url in cached if url.endswith("/later.js")]) == 1
    assert f"{host.url}licences.txt" in cached


def test_a_broken_update_leaves_the_old_release_working_offline(page, host):
    host.files = numbered(1)
    app = visit(page, host)
    for number, (pattern, fault) in enumerate(
        [("*/hwr.tgz", "cut off"), ("*/later.js", "damaged")], 2
    ):
        host.files = numbered(number)
        host.fail(pattern, fault)
        assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
        host.stop()
        assert numbers(app.reload().page) == [1, 1]
        expect(app.button("Update")).to_be_hidden()
        host.mend()
        host.start()
    come_back_to(page)
    expect(app.button("Update")).to_be_visible()


def test_a_release_that_cannot_start_can_be_replaced(page, host, problems):
    problems.expect("oops")
    host.files = numbered(1)
    app = visit(page, host)
    for number, (broken, button) in enumerate([("worker.py", "Update"), ("main.js", "Retry")], 2):
        host.files = variant({broken: f"oops\n{app_file(broken)}"})
        come_back_to(page)
        with page.expect_navigation():
            app.press("Update")
        app.ready("failed")

        host.files = numbered(number)
        assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
        with page.expect_navigation():
            app.press(button)
        assert numbers(app.ready().page) == [number, number]
        expect(page.get_by_text("Ready for offline use")).to_be_visible()
