"""Readers of pictures, which are shown each line in black on white. Each is used if installed."""

import importlib.util
import io
import shutil
import subprocess

import numpy as np
from PIL import Image, ImageDraw

HEIGHT, MARGIN, PEN = 96, 16, 4  # pixels
TROCR = "microsoft/trocr-base-handwritten"


def installed():
    peers = {}
    if shutil.which("tesseract"):
        peers["Tesseract"] = tesseract
    if importlib.util.find_spec("transformers"):
        peers["TrOCR-base"] = trocr()
    if importlib.util.find_spec("rapidocr"):
        peers["PP-OCRv6-small"] = pp_ocr()
    return peers


def picture(ink):
    points = np.concatenate(ink)
    scale = HEIGHT / np.ptp(points[:, 1])
    size = np.ptp(points, axis=0) * scale + 2 * MARGIN
    image = Image.new("RGB", tuple(size.astype(int).tolist()), "white")
    pen = ImageDraw.Draw(image)
    for stroke in ink:
        path = [tuple(point) for point in (stroke - points.min(axis=0)) * scale + MARGIN]
        pen.line(path, "black", PEN, joint="curve")
        for end in path[0], path[-1]:
            pen.circle(end, PEN / 2, "black")
    return image


def tesseract(ink):
    picture(ink).save(file := io.BytesIO(), "PNG")
    one_line = ["tesseract", "stdin", "stdout", "--psm", "7"]
    return subprocess.run(
        one_line, input=file.getvalue(), capture_output=True, check=True
    ).stdout.decode()


def pp_ocr():
    import rapidocr  # noqa: PLC0415

    engine = rapidocr.RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": 1})
    return lambda ink: engine(np.asarray(picture(ink)), use_det=False, use_cls=False).txts[0]


def trocr():
    import transformers  # noqa: PLC0415

    processor = transformers.TrOCRProcessor.from_pretrained(TROCR)
    model = transformers.VisionEncoderDecoderModel.from_pretrained(TROCR)

    def read(ink):
        tokens = model.generate(
            processor(picture(ink), return_tensors="pt").pixel_values,
            max_new_tokens=40,
            use_cache=True,
        )
        text = processor.decode(tokens[0], skip_special_tokens=True)
        # It learned from transcripts with a space before each of these.
        for sign in ".,;:!?)":
            text = text.replace(f" {sign}", sign)
        return text

    return read
