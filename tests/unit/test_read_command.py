"""`hwr read` on pictures and PDFs, and what it writes."""

import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pypdf
import pytest
from click.testing import CliRunner
from PIL import Image

from hwr import Transcript, Word
from hwr.cli import main, reading
from hwr.cli.reading.pool import transcribed
from hwr.cli.reading.sheets import Sheet
from hwr.recognizer import Recognizer
from tests import paper
from tests.pdfs import found, inked, pdf_of, shown, texts, tiff_of, written
from tests.unit import folders, scribe
from tests.unit.sketches import json_lines, records

BLANK, TOO_LARGE = ("", ""), ("", "/MediaBox [0 0 30000 10]")


def read(command, piped=None):
    return CliRunner().invoke(main, f"read {command}", piped, catch_exceptions=False)


def bar(width):
    """A page that `widths` reads as this number."""
    return f"100 120 {width} 20 re f", ""


def picture_of(width, mode="L"):
    image = Image.new("L", (300, 200), 255)
    image.paste(0, (100, 60, 100 + width, 80))
    return image.convert(mode)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def widths(monkeypatch):
    """In place of the reader, which is slow: a page says how wide its ink is."""

    def transcribe(self, page, **_):
        if page == [] or page.pixels.min() > 128:
            return Transcript(())
        box = inked(page.pixels[..., 0]) * np.tile(page.pixels.shape[1::-1], 2) * page.scale
        return Transcript((Word(f"{box[2] - box[0]:.0f}", (), 1, (), 0, tuple(box)),))

    monkeypatch.setattr(Recognizer, "transcribe", transcribe)
    monkeypatch.setattr(reading, "processes_for", lambda _: 1)


def test_a_photo_a_pdf_and_ink_become_one_pdf_that_can_be_searched(monkeypatch):
    monkeypatch.setattr(reading, "processes_for", lambda _: 2)  # as for a longer document
    Path("a.jpg").write_bytes(paper.as_a_phone_stores(paper.photo_of(["on paper", "and read"])))
    Path("b.pdf").write_bytes(pdf_of(written("the end", "/CropBox [10 40 290 190]")))
    pieces = ([stroke.tolist() for stroke in scribe.write(text)] for text in ("go on", "the end"))
    Path("c.jsonl").write_bytes(json_lines(pieces))
    assert read("a.jpg b.pdf c.jsonl -o out.pdf").output == ""
    pdf = Path("out.pdf").read_bytes()
    assert texts(pdf) == ["on paper\nand read", "the end", "go on\nthe end"]
    assert found(pdf, "the end", 1) == pytest.approx(inked(shown(pdf, 1)), abs=0.04)
    assert found(pdf, "the end", 2)[2:] == pytest.approx(inked(shown(pdf, 2))[2:], abs=0.02)
    assert b"Exif" not in pdf


@pytest.mark.usefixtures("widths")
class TestWithoutTheReader:
    def test_pages_are_parted_and_blank_ones_are_told(self):
        Path("a.pdf").write_bytes(pdf_of(bar(30), BLANK, BLANK, bar(40), BLANK))
        piped = tiff_of([picture_of(50), picture_of(60)])
        result = read("a.pdf -", piped)
        assert (result.exit_code, result.stdout) == (0, "30\n\f\f\f40\n50\n\f60\n")
        assert result.stderr.splitlines() == [
            "a.pdf, pages 2 to 3: There is no writing.",
            "a.pdf, page 5: There is no writing.",
        ]
        assert read("a.pdf - --to txt", piped).stdout == "30\n\f\f\f40\n\f\f50\n\f60\n"
        read("- -o a.MD", piped)
        assert Path("a.MD").read_text() == "50\n\n---\n\n60\n"

    def test_with_no_writing_at_all_nothing_is_written(self):
        picture_of(0).save("a.png")
        result = read("a.png -o a.pdf")
        assert (result.exit_code, result.output) == (1, "Error: a.png: There is no writing.\n")
        assert list(Path().iterdir()) == [Path("a.png")]
        assert read("a.png --word yes").output == "\n"

    def test_a_bad_page_or_file_loses_no_other(self):
        Path("a.pdf").write_bytes(pdf_of(bar(30), TOO_LARGE, bar(40)))
        Path("b.pdf").write_bytes(b"%PDF-1.4")
        result = read("b.pdf a.pdf -o out.pdf --json")
        assert texts(Path("out.pdf").read_bytes()) == ["30", "", "40"]
        pages = list(map(json.loads, result.stdout.splitlines()))
        assert [(p["page"], "error" in p) for p in pages] == [(0, False), (1, True), (2, False)]
        assert (pages[2]["file"], pages[2]["words"][0]["page"]) == ("a.pdf", 2)
        told = [line.split(": ")[0] for line in result.stderr.splitlines()]
        assert (result.exit_code, told) == (1, ["b.pdf", "a.pdf, page 2", "Error"])
        assert read("b.pdf").output.startswith("Error: b.pdf: The PDF is damaged")

    @pytest.mark.parametrize(
        ("text", "more", "count"),
        [("(40)", "", 1), ("(40)", "/Rotate 180", 1), ("(x)", "", 1), ("3 Tr (40)", "", 2)],
    )
    def test_real_text_is_not_added_again_unless_it_is_invisible(self, text, more, count):
        font = "/Resources << /Font << /F << /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
        content = f"{bar(40)[0]} BT /F 12 Tf 110 125 Td {text} Tj ET"
        pdf = read("- --to pdf", pdf_of((content, f"{font} {more}"))).stdout_bytes
        assert pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text().count("40") == count

    def test_a_folder_is_read_as_people_count_and_its_earlier_output_is_not(self):
        files = {f"page {n}.png": paper.encoded(picture_of(10 * n)) for n in (1, 2, 10)}
        folders.written("scans", files | {"page 3.pdf": pdf_of(bar(30)), "about.txt": b"My scans"})
        for _ in range(2):
            assert read("scans -o scans/all.pdf --force").exit_code == 0
            assert texts(Path("scans/all.pdf").read_bytes()) == ["10", "20", "30", "100"]
        assert read("-", folders.zipped(files)).stdout == "10\n20\n100\n"

    @pytest.mark.parametrize("kept", [4, -40])
    def test_a_damaged_scan_in_a_folder_fails_the_command_as_it_would_alone(self, kept):
        page = paper.encoded(picture_of(10))
        folders.written("scans", {"1.png": page, "2.png": page[:kept]})
        result = read("scans")
        assert (result.exit_code, result.stdout) == (1, "10\n")
        assert "2.png" in result.stderr

    @pytest.mark.parametrize("mode", ["1", "L", "P", "RGBA", "I;16"])
    def test_any_picture_is_shown_in_the_pdf(self, mode):
        pdf = read("- --to pdf", tiff_of([picture_of(50, mode)] * 2)).stdout_bytes
        box = [1 / 3, 0.3, 0.5, 0.4]
        assert [*inked(shown(pdf, 1)), *found(pdf, "50", 1)] == pytest.approx(box * 2, abs=0.01)
        assert (b"/DCTDecode" in pdf) == (mode != "1")

    def test_a_jpeg_is_not_compressed_again(self):
        jpeg = paper.encoded(picture_of(50), "JPEG", quality=60)
        assert jpeg[-200:] in read("- --to pdf", jpeg).stdout_bytes

    def test_a_page_that_cannot_be_copied_is_kept_as_a_picture(self, monkeypatch):
        monkeypatch.setattr(pypdf.PdfReader, "read", lambda *_: 1 / 0)
        pdf = read("- --to pdf", pdf_of(bar(60))).stdout_bytes
        assert found(pdf, "60") == pytest.approx(inked(shown(pdf)), abs=0.01)

    @pytest.mark.parametrize(
        ("command", "cause"),
        [
            ("scans/a.pdf -o scans/a.pdf --force", "also an input"),
            ("scans -o scans/a.pdf --force", "also an input"),
            ("scans -o link.pdf --force", "also an input"),
            ("scans -o ink.txt --force", "may hold drawings"),
            ("scans -o notes.md", "replace it with --force"),
            ("scans -o notes.doc", "must end in"),
            ("scans --to md --json", "cannot both"),
        ],
    )
    def test_nothing_of_worth_is_overwritten(self, command, cause):
        files = {"scans/a.pdf": pdf_of(bar(30)), "ink.txt": json_lines(records())}
        folders.written(".", files := files | {"notes.md": b"[1] my own corrections"})
        Path("link.pdf").symlink_to("scans/a.pdf")
        assert cause in read(command).stderr
        assert {name: Path(name).read_bytes() for name in files} == files

    def test_force_replaces_text(self):
        Path("a.txt").write_text("[1] earlier")
        read("- -o a.txt --force", paper.encoded(picture_of(50)))
        assert Path("a.txt").read_text() == "50\n"


def test_a_bad_pattern_is_refused_once():
    result = read("- --pattern (", tiff_of([picture_of(50)] * 2))
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)


def test_several_processes_keep_the_order_and_take_only_a_few_sheets_ahead():
    taken, recognizer = [], Recognizer()
    recognizer.add("a", [[(0, 0), (9, 9)]])

    def sheets():
        for number in range(12):
            taken.append(number)
            yield Sheet(None, number, [[(number, 0), (number + 9, 9 if number else np.nan)]])

    for sheet, result in transcribed(sheets(), recognizer.transcribe, 2):
        assert len(taken) <= sheet.number + 4
        assert result.words[0].box[0] == sheet.number if sheet.number else "NaN" in result
    assert sheet.number == 11


def test_the_command_starts_without_what_only_documents_need():
    code = "import sys, hwr.cli; assert not {'PIL', 'pypdf', 'pypdfium2'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)
