"""The one error that bad input raises, and the limits that input must keep."""

MAX_LABELS = 1_000
MAX_LABEL_LENGTH = 64
MAX_DRAWINGS = 50_000
MAX_POINTS = 20_000
MAX_LINES = 5_000
MAX_LINE_LENGTH = 2_000
MAX_LINE_STROKES = 10_000
MAX_LINE_ROWS = 200
MAX_LINE_POINTS = 200_000
MAX_PICTURE_PIXELS = 64_000_000
MAX_FILE_BYTES = 200_000_000
MAX_FILE_STROKES = 1_000_000
MAX_FILE_POINTS = 25_000_000


class InputError(ValueError):
    """A drawing, label, name or file that cannot be used. The message names the cause."""
