"""Made-up scans and photos of ink, for the tests and benchmarks of the tracer."""

import io
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageFilter

from tests.unit import scribe

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


class Scene(NamedTuple):
    """Lengths are in the strokes' unit, which is a pixel of the sheet."""

    pen: float = 3
    ink: tuple = (25, 25, 40)
    paper: tuple = WHITE
    pencil: float = 0  # how unevenly the ink takes, from 0 to 1
    rules: tuple | None = None  # their colour
    pitch: float = 50  # of the rules
    squared: bool = False
    dotted: bool = False
    table: tuple | None = None  # its colour
    grain: float = 0.3  # of the table
    tilt: float = 0  # radians
    keystone: float = 0  # how much narrower the top is than the foot
    shade: float = 0  # how much light the far corner lacks
    shadow: float = 0  # the same behind a hard edge
    blur: float = 0
    noise: float = 0  # the standard deviation, in levels
    jpeg: int | None = None  # its quality


PHOTO = Scene(paper=(222, 216, 205), shade=0.35, blur=0.8, noise=3, jpeg=80)
ON_A_TABLE = PHOTO._replace(table=(150, 100, 50), tilt=0.05, keystone=0.08)
SCENES = {
    "scan": Scene(),
    "pencil": PHOTO._replace(ink=(105, 105, 108), pencil=0.6),
    "red pen": PHOTO._replace(ink=(190, 40, 45)),
    "marker": PHOTO._replace(pen=6, ink=(20, 110, 60)),
    "chalk": PHOTO._replace(pen=4, ink=(230, 230, 225), paper=(40, 60, 50), pencil=0.4),
    "hard shadow": PHOTO._replace(shadow=0.5),
    "dim and noisy": PHOTO._replace(paper=(120, 112, 100), noise=7, jpeg=50),
    "ruled": PHOTO._replace(ink=(30, 45, 130), rules=(140, 165, 200), tilt=0.03),
    "ruled in black": Scene(rules=BLACK, tilt=0.01),
    "squared, pencil": PHOTO._replace(
        ink=(85, 85, 88), pencil=0.4, rules=(150, 165, 185), pitch=25, squared=True, tilt=-0.06
    ),
    "dotted": PHOTO._replace(rules=(110, 110, 110), pitch=25, dotted=True),
    "wooden table": ON_A_TABLE,
    "pale table": ON_A_TABLE._replace(table=(205, 205, 205), grain=0.05),
    "dark cloth, shadow": ON_A_TABLE._replace(table=(50, 55, 70), grain=0.9, shadow=0.4),
    "squared, askew": ON_A_TABLE._replace(
        rules=(130, 150, 175), pitch=25, squared=True, tilt=0.25, keystone=0.15
    ),
}


def drawn(strokes, size, pen, fine=3):
    """How much of each pixel the ink covers."""
    image = Image.new("L", (size[0] * fine, size[1] * fine))
    canvas, radius = ImageDraw.Draw(image), pen * fine / 2
    for stroke in strokes:
        points = [(x * fine, y * fine) for x, y in stroke]
        canvas.line(points, 255, round(pen * fine))
        for point in points:
            canvas.circle(point, radius * (1.3 if len(points) == 1 else 1) - 0.5, 255)
    return image.reduce(fine)


def pictured(strokes, size, scene=SCENES["scan"], seed=0):
    """A sheet of `size` with these strokes on it."""
    rng = np.random.default_rng(seed)
    sheet = Image.new("RGB", size, scene.paper)
    if scene.rules:
        sheet.paste(scene.rules, mask=drawn(_rules(size, scene), size, 1.5 + scene.dotted, 2))
    cover = drawn(strokes, size, scene.pen, 3 if size[0] < 2000 else 1)
    if scene.pencil:
        pressure = (_clouds(size, 2, rng) + _clouds(size, 30, rng)) / 2
        cover = ImageChops.multiply(
            cover, _image(255 * (1 - scene.pencil * 1.5 * (pressure - 0.3)))
        )
    sheet.paste(scene.ink, mask=cover)
    image = _placed(sheet, scene, rng).filter(ImageFilter.GaussianBlur(scene.blur))
    if scene.shade or scene.shadow or scene.noise:
        y, x = np.ogrid[0 : 1 : image.height * 1j, 0 : 1 : image.width * 1j]
        hidden = ((x + 0.6 * y - 0.75) * 80).clip(0, 1)
        light = ((1 - scene.shade * (x + y) / 2) * (1 - scene.shadow * hidden)).astype(np.float32)
        speckle = scene.noise * rng.standard_normal(light.shape, np.float32)
        image = _image(np.asarray(image) * light[..., None] + speckle[..., None])
    return (
        Image.open(io.BytesIO(encoded(image, "JPEG", quality=scene.jpeg))) if scene.jpeg else image
    )


def as_seen(strokes, size, scene):
    """Where `pictured` puts the strokes."""
    to_view = np.linalg.inv(_view(size, scene)[1])
    projected = (np.insert(stroke, 2, 1, axis=1) @ to_view.T for stroke in strokes)
    return [points[:, :2] / points[:, 2:] for points in projected]


def encoded(image, kind="PNG", **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def as_a_phone_stores(image):
    """A JPEG that lies on its side, and says so."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return encoded(image.rotate(90, expand=True), "JPEG", exif=exif)


def photo_of(rows):
    """These rows of text in a neat hand, on a sheet on a table."""
    inks = [scribe.moved(scribe.write(text), scale=0.6) for text in rows]
    return pictured(*page_of(inks, 100), ON_A_TABLE)


def page_of(rows, pitch, margin=60):
    """Rows of strokes, each about y = 0, set on the rules: their strokes, and the sheet's size."""
    strokes = [
        np.add(stroke, (margin - min(each[:, 0].min() for each in row), pitch * (number + 2) - 2))
        for number, row in enumerate(rows)
        for stroke in row
    ]
    width = max(stroke[:, 0].max() for stroke in strokes) + margin
    return strokes, (round(width), round(pitch * (len(rows) + 3)))


def _rules(size, scene):
    across, down = (np.arange(scene.pitch, side, scene.pitch) for side in size)
    if scene.dotted:
        return [[(x, y)] for x in across for y in down]
    upright = across if scene.squared else across[:1] * 0.8  # or only the margin's
    return [[(0, y), (size[0], y)] for y in down] + [[(x, 0), (x, size[1])] for x in upright]


def _placed(sheet, scene, rng):
    """Turned and in perspective, on a table or filling the view."""
    if not (scene.table or scene.tilt):
        return sheet
    size, to_sheet = _view(sheet.size, scene)
    numbers = (to_sheet / to_sheet[2, 2]).ravel()[:8].tolist()
    seen = sheet.convert("RGBA").transform(size, Image.PERSPECTIVE, numbers, Image.BICUBIC)
    ground = Image.new("RGB", size, scene.paper)
    if scene.table:
        veins = _clouds(size, (90, 4), rng) * _clouds(size, 3, rng) ** 0.5
        ground = _image(np.multiply.outer(1.1 - 1.5 * scene.grain * veins, scene.table))
        ground.paste(BLACK, (3, 4), seen.getchannel("A").point(lambda alpha: alpha // 2))
    ground.paste(seen, mask=seen)
    return ground


def _view(size, scene):
    """Its size, and the projection from it to the sheet."""
    cos, sin = np.cos(scene.tilt), np.sin(scene.tilt)
    room = np.abs([[cos, sin], [sin, cos]]) @ size * 1.25 if scene.table else np.array(size)
    turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, scene.keystone / size[1], 1]])
    return (round(room[0]), round(room[1])), _shift(np.divide(size, 2)) @ turn @ _shift(room / -2)


def _shift(by):
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])


def _clouds(size, span, rng):
    """Smooth noise from 0 to 1."""
    columns, rows = np.array(size) // span + 2
    coarse = Image.fromarray(rng.random((rows, columns), np.float32))
    return np.asarray(coarse.resize(size, Image.BILINEAR))


def _image(levels):
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))
