"""When the worker trains, and what it trains from."""

import json

import pytest

from hwr.browser.session import Session
from hwr.browser.writing import Writing

DASH, BAR = json.dumps([[[0, 0], [90, 2]]]), json.dumps([[[0, 0], [3, 90]]])
EXAMPLES = [("1", "dash", DASH), ("2", "bar", BAR)]


def opened(network="default", weights=None, examples=EXAMPLES):
    session = Session()
    session.open(network, None, 0, weights)
    session.change(examples, [])
    return session


def catch_up(session, stopping=False):
    """The losses of the run, or None if none was needed."""
    if not session.train("catch-up"):
        return None
    losses = []
    while True:
        step = session.advance(stopping)
        losses += step["losses"]
        if not step["running"]:
            return losses


@pytest.fixture
def weights():
    session = opened()
    catch_up(session)
    return session.weights_to_store()


def test_stored_weights_spare_the_training_only_for_the_same_examples(weights):
    assert catch_up(opened(weights=weights)) is None
    relabelled = opened(weights=weights, examples=[("1", "minus", DASH), EXAMPLES[1]])
    assert catch_up(relabelled)
    assert relabelled.guess(json.loads(DASH))["label"] == "minus"


def test_after_opening_a_new_example_counts_before_the_others_are_encoded_again(weights):
    vee = [[[0, 0], [40, 90], [80, 0]]]
    session = opened(weights=weights)
    catch_up(session)
    session.change([("3", "vee", json.dumps(vee))], [])
    assert [session.guess(ink)["label"] for ink in (vee, json.loads(BAR))] == ["vee", "bar"]
    session.change([], ["3"])
    catch_up(session)
    assert session.weights_to_store() == weights


def test_a_line_is_read_with_a_label_that_was_added_a_moment_ago(weights):
    vee = [[[0, 0], [40, 90], [80, 0]]]
    session = opened(weights=weights)
    catch_up(session)
    writing = Writing(session)
    assert writing.read(0, json.loads(BAR), [])["text"] == "bar"
    session.change([("3", "vee", json.dumps(vee))], [])
    assert writing.read(0, vee, [])["text"] == "vee"


def test_damage_in_storage_costs_only_what_is_damaged(weights):
    session = opened(weights=weights[:-20])
    assert session.change([("3", "cut", "[[[0,"), ("4", "", DASH)], []) == ["3", "4"]
    assert catch_up(session)
    assert session.model.labels == ["dash", "bar"]


def test_deleting_the_last_example_leaves_no_answers(weights):
    session = opened(weights=weights)
    session.change([], ["1", "2"])
    catch_up(session)
    assert session.model.labels == []


def test_stopping_at_once_still_takes_in_every_example():
    session = opened()
    catch_up(session, stopping=True)
    assert session.guess(json.loads(BAR))["label"] == "bar"


def test_weights_are_not_handed_out_before_they_cover_every_example(weights):
    session = opened(weights=weights)
    session.change([("3", "minus", DASH)], [])
    assert session.weights_to_store() is None


def test_a_classic_network_goes_on_after_an_addition_and_starts_again_after_a_deletion():
    session = opened("digits-14x14")
    first = catch_up(session)
    session.change([("3", "dash", DASH)], [])
    assert catch_up(session)[0] < first[0] / 10
    session.change([], ["3"])
    assert catch_up(session) == first
