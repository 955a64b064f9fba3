"""Browser contexts that have been to the site before, and so start Python in a third of the time.

Most of a first visit goes on compiling Pyodide's WebAssembly and on filling the offline cache.
These contexts keep both from test to test, and forget everything that the user stored.
"""

from contextlib import contextmanager

from playwright.sync_api import Error

from tests.browser.host import Host

# V8 shares a module's machine code within a process, for as long as anything holds the module.
ONE_PROCESS = "--process-per-site"
HOLD_MODULE = "async (url) => { window.held = await WebAssembly.compileStreaming(fetch(url)); }"


class Returning:
    """One context for each set of Playwright's options."""

    def __init__(self, browser, site_files):
        self.browser = browser
        self.site_files = site_files
        self.holders = {}
        # Another port is the same site, and so the same process, but none of the page's business.
        (module,) = (data for name, data in site_files.items() if name.endswith("pyodide.asm.wasm"))
        self.elsewhere = Host({"index.html": b"<link rel=icon href=data:,>", "module.wasm": module})

    @contextmanager
    def context(self, host, options):
        key = repr(sorted(options.items()))
        holder = self.holders.pop(key, None) or self._holder(options)
        context = holder.context
        yield context
        for page in context.pages:
            if page is not holder:
                page.close()
        if host.files != self.site_files or not _is_untouched(holder):
            context.close()
            return
        context.clear_permissions()
        context.unroute_all()
        context.set_offline(False)
        inspector = context.new_cdp_session(holder)
        stored = {"origin": host.origin, "storageTypes": "indexeddb,local_storage"}
        inspector.send("Storage.clearDataForOrigin", stored)
        inspector.detach()
        self.holders[key] = holder

    def close(self):
        self.elsewhere.stop()

    def _holder(self, options):
        page = self.browser.new_context(**options).new_page()
        page.goto(self.elsewhere.url)
        page.evaluate(HOLD_MODULE, "module.wasm")
        return page


def _is_untouched(holder):
    """A test that kills a tab's process, or installs a clock, does so for the whole context."""
    try:
        return holder.evaluate("String(Date).includes('native code')")
    except Error:
        return False
