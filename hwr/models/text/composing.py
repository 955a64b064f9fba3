"""Sets glyphs in a line as a person might write them: unevenly, at a slant, and partly joined."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from hwr.arrays import Array, Flags, Generator, Indices, Points
from hwr.ink.distortions import scatter
from hwr.ink.strokes import Ink
from hwr.models.text.glyphs import Glyph

_T = np.linspace(0, 1, 7)
_BEZIER = np.array([(1 - _T) ** 3, 3 * (1 - _T) ** 2 * _T, 3 * (1 - _T) * _T**2, _T**3])
# People leave more room before and after these, without meaning a space.
_LOOSE_BEFORE, _LOOSE_AFTER = ".,;:!?'\"-)]}/*»", ".,:'\"-([{/*$€£«¿¡"


class Style(NamedTuple):
    """One writer's habits. Lengths are in heights of a small letter."""

    joins: float  # the share of neighbouring letters that a ligature joins
    gap: float  # between letters
    space: float  # between words
    ascent: float  # how far ascenders rise above the small letters
    descent: float
    capitals: float  # their height
    width: float
    slant: float
    unevenness: float

    @classmethod
    def drawn(cls, rng: Generator, joins: float = 0) -> Self:
        gap = rng.uniform(0.03, 0.5) if joins > 0.5 else rng.gamma(2.5, 0.14) - 0.05
        ascent = np.exp(rng.normal(0, 0.33))
        return cls(
            joins=joins,
            gap=gap,
            space=1.4 * gap + 0.35 + rng.gamma(2.2, 0.42),
            ascent=ascent,
            descent=np.exp(rng.normal(0, 0.35)),
            capitals=(1 + ascent) * np.exp(rng.normal(-0.04, 0.1)),
            width=np.exp(rng.normal(-0.03, 0.27)),
            slant=rng.normal(0.1 + 0.35 * joins, 0.22),
            unevenness=rng.uniform(0.4, 1.5),
        )


def composed(text: str, glyphs: Sequence[Glyph], style: Style, rng: Generator) -> Ink:
    """`glyphs` has one for each character of `text` that is not a space."""
    characters = text.replace(" ", "")
    begins_word = np.array([i == 0 for word in text.split() for i in range(len(word))])
    sizes = np.array([len(glyph.points) for glyph in glyphs])
    owner = np.arange(len(glyphs)).repeat(sizes)

    points, widths = _shaped(characters, glyphs, begins_word.cumsum(), owner, style, rng)
    gaps = _gaps(characters, begins_word, style, rng)
    points += ((widths + gaps).cumsum() - widths / 2)[owner]

    counts = np.concatenate([glyph.counts for glyph in glyphs])
    is_dot = np.concatenate([glyph.is_dot for glyph in glyphs])
    points += _misplacements(characters, glyphs, is_dot, style, rng).repeat(counts)
    extras = [
        _ligatures(characters, glyphs, begins_word, points, style, rng),
        _flicks(points, counts, is_dot, style, rng),
    ]
    kept = ~(is_dot & (counts == 1))
    points = np.concatenate([points[kept.repeat(counts)], *(extra.ravel() for extra in extras)])
    counts = np.concatenate([counts[kept], *(np.full(len(e), e.shape[1]) for e in extras)])

    points = warped(points, style, rng)
    xy, ends = np.column_stack([points.real, points.imag]), counts.cumsum().tolist()
    return tuple(xy[start:end] for start, end in zip([0, *ends], ends, strict=False))


def _shaped(
    characters: str,
    glyphs: Sequence[Glyph],
    word: Indices,
    owner: Indices,
    style: Style,
    rng: Generator,
) -> tuple[Points, Array]:
    """Each glyph in the style's proportions and a little off, around x = 0; and its width."""
    left, right = np.array([(glyph.left, glyph.right) for glyph in glyphs]).T
    points = np.concatenate([glyph.points for glyph in glyphs])
    x, y = points.real - ((left + right) / 2)[owner], points.imag
    noise = rng.standard_normal((11, len(glyphs))) * style.unevenness
    size, width, ascent, descent, rise, slant, tilt, *bends = noise
    word_size, word_rise = rng.standard_normal((2, word[-1] + 1))[:, word] * style.unevenness

    is_small = np.array([character.islower() for character in characters])
    is_digit = np.array([character.isdigit() for character in characters])
    tall = style.capitals / 2 * np.where(is_digit, rng.uniform(0.8, 1.05), 1)
    is_sign = np.array([not character.isalnum() for character in characters])
    # A writer makes some letters too large or too small every time.
    habit = 0.045 * rng.standard_t(4, 32)[[ord(c) % 32 for c in characters]] * is_small
    size = np.where(is_sign, 0.13, 0.07) * size + 0.008 * size**3 + 0.06 * word_size + habit
    scale = np.where(is_small, 1, tall) * np.exp(size.clip(-0.5, 0.5))
    rise = np.where(is_sign, 0.11, 0.065) * rise + 0.07 * word_rise
    above = np.where(is_small, style.ascent * np.exp(0.15 * ascent) - 1, 0)
    below = np.where(is_small, style.descent * np.exp(0.15 * descent) - 1, 0)
    across = (
        scale * style.width * np.exp(0.1 * width) * np.where(is_small, 1, rng.uniform(0.85, 1.2))
    )

    middle = y + np.where(is_small, 0.5, 1)[owner]
    a, b, c, d = 0.07 * np.array(bends)[:, owner]
    bent_x = x + middle * (0.07 * slant[owner] + 2 * a * x + 0.6 * b * middle)
    y = y + x * (0.06 * tilt[owner] + 1.5 * c * middle) + 0.7 * d * np.cos(2.5 * middle)
    y = y + above[owner] * np.minimum(y + 1, 0) + below[owner] * np.maximum(y, 0)
    points = bent_x * across[owner] + 1j * (y * scale[owner] + rise[owner])
    return points, (right - left) * across


def _gaps(characters: str, begins_word: Array, style: Style, rng: Generator) -> Array:
    """The room before each glyph."""
    count = len(characters)
    is_letter = np.array([character.isalpha() for character in characters])
    jitter = (0.04 + 0.22 * abs(style.gap)) * style.unevenness * rng.normal(size=count)
    gaps = np.maximum(style.gap + jitter, -0.08)
    # Digits and signs stand clear even in a crowded hand, and so do upright lines.
    is_thin = np.array([character in "lIi1" for character in characters]) & (style.gap > 0.01)
    stands_clear = ~is_letter | is_thin
    clear = stands_clear | np.roll(stands_clear, 1)
    clearance = rng.uniform(0.03, 0.3, count) * rng.choice([0.2, 1, 1, 1])
    gaps = np.where(clear, np.maximum(gaps, 0.05) + clearance, gaps)
    looseness = [
        (character in _LOOSE_BEFORE) + 0.6 * (before in _LOOSE_AFTER)
        for before, character in zip(" " + characters, characters, strict=False)
    ]
    gaps += style.space * rng.uniform(-0.1, 0.55) * rng.uniform(0.3, 1.3, count) * looseness
    gaps += style.space * rng.uniform(0.1, 0.4, count) * (rng.random(count) < 0.04)  # a pause
    spaces = style.space * np.exp(rng.normal(0, 0.25, count))
    # And after a comma they often leave less, although they mean one.
    spaces *= np.where(
        [before in ",.;" for before in " " + characters[:-1]], rng.uniform(0.5, 1.2), 1
    )
    if not any(map(str.islower, characters)):  # with nothing small to go by, all is roomier
        gaps, spaces = gaps * style.capitals / 1.5, spaces * style.capitals / 1.5
    # No word tells where a number ends, so people keep its digits together and numbers apart.
    is_digit = np.array([character.isdigit() for character in characters])
    among_digits = is_digit & np.roll(is_digit, 1)
    gaps = np.where(among_digits, np.minimum(gaps, 0.45 * style.capitals), gaps)
    spaces = np.where(among_digits, np.maximum(spaces, 0.3 * style.capitals + gaps), spaces)
    rooms: Array = np.where(begins_word, spaces, gaps) * style.width**0.5
    return rooms


def _misplacements(
    characters: str, glyphs: Sequence[Glyph], is_dot: Flags, style: Style, rng: Generator
) -> Points:
    """For each stroke. The dot of an i is added in haste, and lands furthest off."""
    strokes = [len(glyph.counts) for glyph in glyphs]
    over_letter = np.array([character in "ij" for character in characters]).repeat(strokes) & is_dot
    has_order = np.array([glyph.joints is not None for glyph in glyphs]).repeat(strokes)
    spread = np.where(over_letter, 0.17, np.where(is_dot, 0.08, 0.05 * has_order))
    spread *= np.where(is_dot, 1, rng.choice([0.6, 1, 1, 1.8]))
    habit = complex(rng.normal(0.08, 0.15), rng.normal(-0.05, 0.15))
    shifts: Points = spread * style.unevenness * scatter(rng, len(is_dot)) + habit * over_letter
    return shifts


def _ligatures(
    characters: str,
    glyphs: Sequence[Glyph],
    begins_word: Array,
    points: Points,
    style: Style,
    rng: Generator,
) -> Points:
    """(ligatures, points): curves from letter to letter, and into and out of joined words."""
    if not style.joins:
        return np.empty((0, len(_T)), complex)
    leads_in, trails_off = np.minimum(1.3 * rng.random(2), 1) * style.joins
    sweep = rng.uniform(0.4, 1.3)  # how long those two curves are
    controls, offset, leaving = [], 0, None
    for character, glyph, begins, chance, reach in zip(
        characters, glyphs, begins_word, *rng.random((2, len(glyphs))), strict=True
    ):
        joints = glyph.joints if character.isalpha() else None
        second, first, before_last, last = (0,) * 4 if joints is None else points[offset + joints]
        offset += len(glyph.points)
        arrives = joints is not None and character.islower()
        heading = _heading(second - first) if glyph.flows else None
        if leaving and arrives and not begins and chance < style.joins:
            controls.append(_bridge(*leaving, first, heading))
        elif leaving and begins and chance < trails_off:
            controls += _tail(*leaving, sweep * (0.2 + 0.6 * reach))
        if arrives and begins and glyph.flows and reach < leads_in / (1 + (character in "acdgoq")):
            start = first.real - sweep * (0.4 + 0.6 * chance) + 0.3j * (chance - 0.7)
            controls.append(_bridge(start, 1, first, heading))
        leaves = joints is not None and (character.islower() or glyph.flows)
        leaving = (last, _heading(last - before_last)) if leaves else None
    if leaving and rng.random() < trails_off:
        controls += _tail(*leaving, sweep * rng.uniform(0.2, 0.8))
    curves: Points = np.array(controls, complex).reshape(-1, 4) @ _BEZIER
    return curves


def _tail(start: complex, heading: complex, length: float) -> list[list[complex]]:
    """The curve that a word trails off in, if the pen was moving to the right."""
    end = start + length * (1 - 0.7j)
    return [_bridge(start, heading, end, None)] if heading.real > 0.3 else []


def _heading(step: complex) -> complex:
    return step / (abs(step) + 1e-9)


def _bridge(
    start: complex, leaving: complex, end: complex, arriving: complex | None
) -> list[complex]:
    """A Bézier curve's four points. With no heading to arrive on, the pen comes straight in."""
    length = min(abs(end - start), 1)
    ahead = start + leaving * length * (0.2 + 0.15 * leaving.real)
    behind = end - arriving * length * 0.3 if arriving else end + (ahead - end) * 0.4
    return [start, ahead, behind, end]


def _flicks(points: Points, counts: Indices, is_dot: Flags, style: Style, rng: Generator) -> Points:
    """(dots, points): what becomes of each planned dot, from a tap to a dash or a small ring."""
    places = points[(counts.cumsum() - 1)[is_dot & (counts == 1)], None]
    size = rng.choice([0, 0.04, 0.08, 0.14, 0.26]) * rng.uniform(0.3, 1.3, places.shape)
    size[places.imag > -1.1] *= 0.8  # a longer full stop would be a comma
    heading = np.exp(1j * (rng.uniform(0, 7) + rng.normal(0, 0.6, places.shape)))
    curl = rng.choice([0.5, 0.5, 2, 7]) * style.unevenness
    shape = np.exp(1j * curl * _T).cumsum()
    flicks: Points = places + size * heading * (shape - shape.mean()) / np.abs(shape).max()
    is_forgotten = (places.imag < -1.25) & (rng.random(places.shape) < 0.07)
    return flicks[~is_forgotten[:, 0] | (len(points) < 3)]


def warped(points: Points, style: Style, rng: Generator) -> Points:
    """The hand trembles, its size and baseline drift, and the whole line leans and slopes."""
    quick = (points[:, None] * 2.2 * scatter(rng, 5)).real.astype(np.float32)
    phases = 7 * rng.random(5, np.float32)
    points = points + np.sin(quick + phases) @ scatter(rng, 5) * 0.022 * style.unevenness
    x, y = points.real, points.imag
    slow = np.sin(x[:, None] * rng.uniform(0.08, 0.6, 4) + 7 * rng.random(4)) * style.unevenness
    y = (y + 0.5) * np.exp(0.1 * slow[:, 0])
    x = x - y * (style.slant + 0.07 * slow[:, 1])
    y = y + 0.13 * slow[:, 2] + 0.1 * slow[:, 3]
    turned: Points = (x + 1j * y) * np.exp(1j * rng.normal(0, 0.04))
    return turned
