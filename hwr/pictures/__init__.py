"""From a picture to strokes. `tracing.py` lists the steps; only `decoding.py` needs Pillow."""

from hwr.ink.strokes import TracedStroke


def strokes_from_picture(picture: object) -> list[list[list[float]]]:
    """Traces the ink in a picture: a path, a file's bytes, an array, or an image of Pillow's.

    An array is (rows, columns), or (rows, columns, channels) with any alpha last. The strokes are
    in pixels of the upright picture, and `add`, `predict` and `read` know them to have no order
    or direction.
    """
    from hwr.pictures.decoding import ink_of  # noqa: PLC0415 (the tab has no Pillow)

    return [TracedStroke(stroke.tolist()) for stroke in ink_of(picture)]
