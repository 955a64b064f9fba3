"""The Write view's commands: what a new reading may change, and what a correction teaches."""

import json
from dataclasses import asdict

import numpy as np
import pytest

from hwr import Recognizer
from hwr.browser.session import Session, stored_ink
from hwr.browser.writing import Writing
from hwr.browser.writing.characters import corrected_characters
from hwr.browser.writing.rereading import ShownWord, reread
from hwr.measuring.text import edit_distance
from hwr.recognizer import Transcript, Word
from tests.unit import scribe


def sticks(*places):
    return tuple(np.array([[x, 0.0], [x + 4, 100.0]]) for x in places)


def dot(x, y):
    return (np.array([[x, y]], float),)


def reader(*words, alone="?"):
    """Reads the whole line as these (text, strokes[, row]), and any part of it as `alone`."""
    whole = Transcript(tuple(Word(text, own, 0.5, (), sum(row)) for text, own, *row in words))
    count = sum(len(word.strokes) for word in whole.words)

    def transcribe(ink):
        part = Word(alone, tuple(range(len(ink))), 0.5, (), 0)
        return whole if len(ink) == count else Transcript((part,))

    return transcribe


def spelled(ink, shown, transcribe):
    words = reread(ink, shown, transcribe)
    assert sorted(stroke for word in words for stroke in word.strokes) == list(range(len(ink)))
    return "".join(word.text + word.typed + word.gap for word in words)


def test_free_words_are_read_again_in_their_rows():
    shown = [ShownWord("old", [0])]
    read = reader(("a", (0,)), ("b", (1,)), ("c", (2,), 1))
    assert spelled(sticks(0, 200, 400), shown, read) == "a b\nc"


@pytest.mark.parametrize(
    ("added", "read", "text"),
    [
        (dot(70, -30), "li?", "hi"),  # its dot, a little to the right
        (dot(80, 100), "li.", "hi."),
        (dot(80, 100), "hi.", "hi."),
        (sticks(100), "w", "hi!"),  # the reader has changed its mind, so the stick is read alone
        (sticks(-50), "w", "!hi"),
    ],
)
def test_ink_at_a_corrected_word_never_changes_it(added, read, text):
    shown = [ShownWord("hi", [0, 1], "fixed", read="li")]
    assert spelled(sticks(0, 50) + added, shown, reader((read, (0, 1, 2)), alone="!")) == text


@pytest.mark.parametrize(("typed", "text"), [(", ", "1, 2"), (",", "1, 2"), ("\n", "1\n2")])
def test_typed_text_stays_after_its_word(typed, text):
    shown = [ShownWord("1", [0], "fixed", typed)]
    assert spelled(sticks(0, 200), shown, reader(("l", (0,)), ("2", (1,)))) == text


def test_a_kept_word_changes_only_if_it_is_written_on():
    shown = [ShownWord("s", [0], "kept", gap=" "), ShownWord("s", [1], "kept")]
    assert spelled(sticks(0, 200, 250), shown, reader(("S", (0,)), ("So", (1, 2)))) == "s So"


def test_held_words_keep_their_order_and_gaps_whatever_another_reader_finds():
    def shown():
        return [ShownWord("a", [0], "fixed", gap=" "), ShownWord("b", [1], "fixed")]

    assert spelled(sticks(0, 200), shown(), reader(("ב", (1,)), ("א", (0,)))) == "a b"
    assert spelled(sticks(0, 200), shown(), reader(("m", (0, 1)))) == "a b"


def test_a_line_from_a_file_is_parted_into_words_only_if_they_fit():
    for text, parts in ("to be", ["to", "be"]), ("to be or", ["to be or"]), ("a  b", ["a  b"]):
        shown = [ShownWord(text, [0, 1], "fixed")]
        words = reread(sticks(0, 200), shown, reader(("x", (0,)), ("y", (1,))))
        assert [word.text for word in words] == parts


@pytest.mark.parametrize(
    ("places", "read", "text", "taught"),
    [
        ((0, 50, 100), "abc", "aXc", [("X", [50])]),
        ((0, 50), "ab", "k", [("k", [0, 50])]),  # one character that was read as two
        ((0, 50, 100, 150), "abba", "aka", [("k", [50, 100])]),
        ((0, 50), "אב", "גב", [("ג", [50])]),
        ((0, 50), "a?", "aarrow up", [("arrow up", [50])]),
        ((0,), "?", "moon", [("moon", [0])]),
        ((0,), "?", "ab", []),  # two in one stroke
        ((0, 2, 50), "abc", "aXc", []),  # the first two touch
        ((0, 50), "ab", "abc", []),
        ((0, 50, 100), "abc", "ac", []),
        ((0, 50), "ab", "a b", []),
    ],
)
def test_a_correction_teaches_only_characters_whose_strokes_are_certain(places, read, text, taught):
    found = corrected_characters(sticks(*places), read, text, [*"abc", "arrow up"])
    assert [(label, [stroke[0, 0] for stroke in ink]) for label, ink in found] == taught


def desk(**settings):
    session = Session()
    session.open(settings, None)
    return session, Writing(session)


def test_a_project_with_a_height_gets_the_character_at_its_examples_size():
    session, writing = desk(height=1000)
    session.recognizer.add("l", [[[0, 0], [0, 600]]])
    word = asdict(ShownWord("l", [0], read="?"))
    (example,) = writing.to_teach(stored_ink(sticks(0)), [word], 0)["examples"]
    assert (example["height"], json.loads(example["ink"])) == (1000, [[[0, 0], [24, 600]]])


def test_a_corrected_word_is_taught_alone_unless_it_is_short_and_has_sure_neighbours():
    words = [
        asdict(ShownWord(text, [i], gap=" ", read=read, confidence=confidence))
        for i, (text, read, confidence) in enumerate(
            [("Anna", "Ama", 1), ("has", "has", 0.99), ("S", "s", 1), ("ize", "ize", 0.7)]
        )
    ]
    ink, (_, writing) = sticks(0, 200, 400, 600), desk(starter="text")
    for index, text, part in (0, "Anna", ink[:1]), (2, "has S", ink[1:3]):
        lines = writing.to_teach(stored_ink(ink), words, index)["lines"]
        assert lines == [{"text": text, "ink": stored_ink(part)}]


def test_a_copy_is_tested_on_the_untaught_reader_and_on_the_projects_own(monkeypatch):
    session, writing = desk(starter="text")
    monkeypatch.setattr(session.recognizer, "read", lambda *_, **__: "meet me at soon!")
    ink = scribe.write("meet me at noon")
    untaught = edit_distance("meet me at noon", Recognizer.starter("text").read(ink))
    assert writing.errors(stored_ink(ink), "meet me at noon", "auto") == [untaught, 2]
    assert untaught < 2


def test_only_first_readings_are_compared_with_the_untaught_reader(monkeypatch):
    session, writing = desk(starter="text")
    untaught = reader(("same", (0,)), ("clog", (1,)), ("cat", (2,)), ("late", (3,)))
    taught = reader(("same", (0,)), ("dog", (1,)), ("cat", (2,)), ("late", (3,)))
    monkeypatch.setattr(writing._untaught, "transcribe", lambda ink, language: untaught(ink))
    monkeypatch.setattr(session.recognizer, "transcribe", lambda ink, language: taught(ink))
    words = [
        ShownWord("same", [0], read="same"),
        ShownWord("dog", [1], read="dog"),
        ShownWord("cat", [2], read="cot", taught="id"),
        ShownWord("lake", [3], read="lake"),  # read before the line was whole, by either
    ]
    compared = writing.compared(stored_ink(sticks(0, 200, 400, 600)), [*map(asdict, words)], None)
    assert [word["untaught"] for word in compared] == [None, "clog", "cat", None]
