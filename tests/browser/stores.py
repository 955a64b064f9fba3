"""Gives a browser the storage that an earlier release left in it."""

import json
from pathlib import Path

from tests.browser.app import App

FIXTURES = Path(__file__).parent / "fixtures"
FILL = """([version, stores]) => new Promise((resolve) => {
    const request = indexedDB.open(`hwr:${new URL(".", location).pathname}`, version);
    request.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(stores)) {
            const keyPath = name === "weights" ? ["project", "network"] : "id";
            const store = request.result.createObjectStore(name, { keyPath });
            if (!["projects", "weights"].includes(name)) store.createIndex("project", "project");
            for (const record of records) store.put(record);
        }
    };
    request.onsuccess = () => resolve(request.result.close());
})"""


def fixture(name):
    return json.loads((FIXTURES / name).read_bytes())


def opened_with(name, version, page, host):
    host.files["blank.html"] = b'<!doctype html><link rel="icon" href="data:,">'
    page.goto(f"{host.url}blank.html")
    page.evaluate(FILL, [version, fixture(name)])
    return App(page).open(host.url)
