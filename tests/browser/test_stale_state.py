"""Unfinished or stale work is never taken for current, and every operation comes to an end."""

import json

from playwright.sync_api import expect

from hwr import Recognizer
from tests.browser.app import SHAPES, App, drawings_file, in_pad_units, shape
from tests.browser.test_training import wait_for_epochs

LETTERS = "letters-12x12"
IN_PAGE = """async (given) => {
    const main = document.querySelector("script[type=module]").src;
    const use = (path) => import(new URL(path, main));
    const { state, watch } = await use("state.js");
    %s
}"""


def stored_losses(app):
    (record,) = (each for each in app.stored()["weights"] if each["network"] == LETTERS)
    return dict(record["curve"]["points"])


def test_an_interrupted_run_is_not_taken_for_a_finished_one(app):
    app.open_drawings((name, shape(name, hand)) for name in SHAPES for hand in range(10))
    interrupt = """
        const { changeProject } = await use("project/projects.js");
        const now = performance.now.bind(performance);
        performance.now = () => 1000 * now(); // so that weights are always due to be stored
        changeProject(state.project.id, { network: given });
        await new Promise((resolve) => watch(["curve"], () => {
            if (state.curve.points.length > 30 && state.work === "training") resolve();
        }));
        changeProject(state.project.id, { network: "default" });
    """
    app.page.evaluate(IN_PAGE % interrupt, LETTERS)
    assert [record["network"] for record in app.ready().stored()["weights"]] == ["default"]
    assert max(stored_losses(app.choose_network(LETTERS))) == 300


def test_another_tab_goes_on_from_long_training_and_measuring_does_not_wait_for_it(
    app, context, host
):
    app.teach("ring", "vee", hands=2).choose_network(LETTERS)
    after_300_epochs = stored_losses(app)[300]
    other = App(context.new_page()).open(host.url)
    app.page.bring_to_front()
    app.press("Train")
    app.page.get_by_text("How good is it?").click()
    expect(app.page.locator("#quality")).to_contain_text("of 4")
    wait_for_epochs(app, 5000)
    app.press("Stop")
    app.ready().page.close()

    other.add("vee", shape("vee"))
    other.expect_counts({"ring": 2, "vee": 3})
    assert stored_losses(other.ready())[0] < after_300_epochs / 5


def test_with_storage_full_an_opened_file_keeps_its_weights_and_lines(
    context, page, host, tmp_path
):
    recognizer, ink = Recognizer(LETTERS), in_pad_units(shape("vee"))
    recognizer.add("vee", ink)
    recognizer.add("ring", in_pad_units(shape("ring")))
    recognizer.train()
    list(recognizer.training(further=True))  # so that no retraining would give these weights
    recognizer.save(tmp_path / "file")
    file = json.loads((tmp_path / "file").read_text()) | {"lines": [{"text": "v", "strokes": ink}]}

    def expect_whole():
        again = Recognizer.load(app.ready().download().path())
        assert again.predict(ink) == recognizer.predict(ink)
        assert [line.text for line in again.lines] == ["v"]

    browser, origin = context.new_cdp_session(page), f"http://127.0.0.1:{host.port}"
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    app = App(page).open(host.url)
    app.give_file(json.dumps(file))
    app.expect_counts({"ring": 1, "vee": 1})
    expect_whole()
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect(app.notices).not_to_contain_text("not storing")
    app.stored()  # It queues behind the writing of the weights.
    app.reload()
    expect_whole()


def test_with_python_failed_operations_end_and_none_runs_after_retry(new_context, host, problems):
    host.caching = "no-store"
    app = App(new_context(service_workers="block").new_page()).open_empty(host.url)
    file = app.teach("ring").download().path().read_bytes()
    problems.expect("Failed to load resource")
    host.fail("*.wasm")
    app.page.reload()
    app.ready("failed").merge(files={"mine.json": file})
    expect(app.page.get_by_label("Report")).to_contain_text("Not merged. Python is not running.")
    app.press("Close")
    app.projects()
    app.press("Export for your app")
    expect(app.notices).to_contain_text("was not exported. Python is not running.")
    assert Recognizer.load(app.download().path()).trained
    host.mend()
    app.press("Retry")
    app.ready().expect_counts({"ring": 1})


def test_overlapping_operations_each_keep_to_their_project(app):
    downloads = []
    app.page.on("download", lambda download: downloads.append(download.suggested_filename))
    merge_twice = """
        const { mergeFiles } = await use("share/merge-dialog.js");
        const entry = (path) => ({ path, file: new File([given], path) });
        await Promise.all(["a", "b"].map((name) => mergeFiles([entry(name)])));
    """
    app.page.evaluate(IN_PAGE % merge_twice, drawings_file([("vee", shape("vee"))]))
    app.expect_counts({"vee": 1})
    export_and_leave = """
        const { exportModule } = await use("project/files.js");
        const { changeProject, createProject } = await use("project/projects.js");
        changeProject(state.project.id, { network: given });
        const exporting = exportModule();
        createProject({ name: "Another", starter: "digits" });
        await exporting;
    """
    app.page.evaluate(IN_PAGE % export_and_leave, LETTERS)
    expect(app.ready().notices).to_contain_text("was not exported. You opened another project.")
    assert downloads == []
