"""A design of the user's own is a network like any other."""

import contextlib
import json
import tracemalloc

import numpy as np
import pytest
from click.testing import CliRunner

from hwr import InputError, Recognizer
from hwr.browser.files import Files
from hwr.browser.session import Session
from hwr.cli import main
from hwr.ink.writers import Writer
from hwr.models import NETWORKS
from hwr.models.design import CLASSICS, KNOBS, Design, designed
from hwr.models.knobs import from_query
from hwr.nn.optimisers import GradientDescent, Momentum, WeightDecay

LABELS = "0147"
CHANGES = {
    "grid": 9,
    "convolution": 3,
    "hidden": [12, 9],
    "activation": "tanh",
    "loss": "squared-error",
    "optimiser": "momentum",
    "rate": 0.01,
    "batch": 2,
    "distortions": 2,
    "decay": 0.01,
    "epochs": 9,
    "margin": 0,
    "thickness": 0,
    "biases": False,
    "shuffle": False,
    "first_weights": [-0.2, 0.2],
}


def taught(network, seed=0):
    recognizer = Recognizer(network=network, seed=seed)
    for copy in range(3):
        for label in LABELS:
            recognizer.add(label, Writer(0).write(label, copy))
    return recognizer


def guesses(recognizer):
    return [recognizer.predict(Writer(0).write(label, copy=9)) for label in LABELS]


@pytest.mark.parametrize(
    "design",
    [
        {},
        {"grid": 14, "hidden": [64, 32], "activation": "relu"},
        {"hidden": []},
        CHANGES | {"rate": 0.1, "epochs": 40, "distortions": 1},
    ],
)
def test_a_design_learns_and_comes_back_from_its_file(design, tmp_path):
    recognizer = taught(design)
    assert [guess.label for guess in guesses(recognizer)] == list(LABELS)
    recognizer.save(tmp_path / "own.hwr.json")
    loaded = Recognizer.load(tmp_path / "own.hwr.json")
    assert loaded.trained
    assert guesses(loaded) == guesses(recognizer) == guesses(taught(loaded.settings.network))


def test_every_setting_changes_what_is_learned():
    assert CHANGES.keys() == KNOBS.keys()
    usual = guesses(taught({"epochs": 8}))
    for name, value in CHANGES.items():
        changed = guesses(taught({"epochs": 8, name: value}))
        assert changed[0].scores[0][1] != pytest.approx(usual[0].scores[0][1], abs=1e-6), name


def test_the_layers_are_the_ones_asked_for():
    recognizer = taught({"grid": 9, "convolution": 3, "hidden": [12, 5], "epochs": 1})
    arrays = recognizer.to_project().weights
    shapes = [array.shape for name, array in arrays.arrays.items() if "weights" in name]
    assert shapes == [(3, 3, 1, 3), (4 * 4 * 3, 12), (12, 5), (5, 4)]
    assert sum(score for _, score in guesses(recognizer)[0].scores) == pytest.approx(1)


def test_a_design_has_one_name_however_it_is_given():
    ways = [
        {"hidden": (8, 4), "loss": "squared_error"},
        {"loss": "squared-error", "hidden": np.array([8, 4]), "grid": 14.0},
        "hidden=8,4&loss=squared-error",
        '{"hidden": [8, 4], "loss": "squared-error"}',
    ]
    (name,) = {Recognizer(network=way).settings.network for way in ways}
    assert from_query(name).keys() == KNOBS.keys()
    assert designed(from_query(name)) == Design(hidden=(8, 4), loss="squared-error")


def test_a_file_may_give_a_design_as_the_library_takes_it():
    design = {"grid": 9, "hidden": [8, 4]}
    file = json.dumps({"format": "hwr", "version": 2, "network": design, "drawings": []})
    opened = Files(Session()).read("own.hwr.json", file.encode())
    assert opened["settings"]["network"] == Recognizer(network=design).settings.network


def test_the_networks_are_the_default_and_the_classics():
    assert ("default", *CLASSICS) == NETWORKS


@pytest.mark.parametrize("name", CLASSICS)
def test_the_classics_are_presets(name):
    assert designed({"preset": name}) is designed(CLASSICS[name].settings()) is CLASSICS[name]
    changed = designed({"preset": name, "epochs": 2})
    assert (changed.hidden, changed.epochs) == (CLASSICS[name].hidden, 2)
    assert changed.name != name


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        ({"grid": 10**9}, '"grid" must be a whole number from 4 to 32'),
        ({"grid": 14.5}, '"grid" must be a whole number'),
        ({"grid": True}, '"grid" must be'),
        ({"hidden": [10**400]}, "1 to 512 neurons"),
        ({"hidden": [8] * 7}, "at most 6 layers"),
        ({"hidden": [[8]]}, '"hidden" must be'),
        ({"grid": 32, "convolution": 16, "hidden": [512]}, "2,097,824 weights.*limit is 500,000"),
        ({"rate": float("nan")}, '"rate" must be a number from 0.000001 to 100'),
        ({"activation": "gelu"}, "one of relu, sigmoid, tanh"),
        ({"first_weights": [1, 0]}, '"first_weights" must be auto, or'),
        ({"layers": [8]}, "no setting 'layers'. Choose from grid"),
        ('{"grid": ', "not valid JSON"),
        ("grid=8&" * 1000, "longer than 1,000"),
        (["grid"], "no network"),
    ],
)
def test_a_bad_design_is_refused_before_anything_is_allocated(design, cause):
    tracemalloc.start()
    with pytest.raises(InputError, match=cause):
        Recognizer(network=design)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500_000


@pytest.mark.parametrize("optimiser", ["adam", "momentum", "sgd"])
@pytest.mark.parametrize("batch", [1, 32])
def test_a_run_that_blows_up_says_so_and_never_counts_as_trained(optimiser, batch):
    recognizer = taught({"rate": 100, "optimiser": optimiser, "hidden": [32, 32], "batch": batch})
    for _ in range(2):
        with pytest.raises(InputError, match=r"blew up.*lower rate"):
            guesses(recognizer)
    assert recognizer.weights() is None


def test_momentum_gathers_speed_and_decay_spares_the_biases():
    weights, biases = np.ones((1, 1)), np.ones(1)
    momentum = Momentum([weights], rate=0.1)
    for _ in range(2):
        momentum.step([weights], [np.ones((1, 1))])
    assert weights.item() == pytest.approx(1 - 0.1 - 0.19)
    WeightDecay(GradientDescent(0.1), 0.5).step([weights, biases], [0 * weights, 0 * biases])
    assert (weights.item(), biases.item()) == pytest.approx((0.71 * 0.95, 1))


def test_the_command_line_takes_a_design(tmp_path):
    drawings, project = tmp_path / "drawings.jsonl", str(tmp_path / "own.hwr.json")
    rows = [{"label": e.label, "strokes": [s.tolist() for s in e.ink]} for e in taught({}).examples]
    drawings.write_text("\n".join(map(json.dumps, rows)))
    command = ["train", str(drawings), "-o", project, "--network"]
    refused = CliRunner().invoke(main, [*command, "grid=99"])
    assert refused.exit_code
    assert '"grid" must be' in refused.output
    assert CliRunner().invoke(main, [*command, "grid=10&hidden=16,8"]).exit_code == 0
    assert guesses(Recognizer.load(project)) == guesses(taught({"grid": 10, "hidden": [16, 8]}))


@pytest.mark.parametrize("optimiser", ["sgd", "momentum", "adam"])
@pytest.mark.filterwarnings("error")
def test_a_deep_network_that_runs_away_never_answers_with_infinity(optimiser):
    design = {"hidden": [64] * 6, "optimiser": optimiser, "rate": 100, "batch": 1, "epochs": 30}
    recognizer = Recognizer(network=design | {"first_weights": [-10, 10], "distortions": 0})
    recognizer.auto_train = False
    drawings = [[[0, 0], [9, 9]]], [[[0, 9], [9, 0]]], [[[0, 0], [9, 0], [9, 9]]]
    for label, strokes in enumerate(drawings * 4):
        recognizer.add(label % 2, strokes)
    with contextlib.suppress(InputError):
        for _ in recognizer.training():
            assert np.isfinite([score for _, score in recognizer.predict(drawings[0]).scores]).all()


def test_stored_weights_that_float32_cannot_compute_with_are_trained_afresh():
    recognizer = taught({"epochs": 2})
    recognizer.train()
    weights = recognizer.weights()
    assert recognizer.restore(weights)
    weights.arrays["output.weights"] = np.full(weights.arrays["output.weights"].shape, 1e39)
    assert not recognizer.restore(weights)
