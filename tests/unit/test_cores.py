"""The layout network's map of probabilities is divided into the middles of lines."""

import numpy as np
import pytest

from hwr.layout.lines import cores_in
from hwr.layout.maps import Maps


def maps_of(profile):
    """Level lines, with these probabilities from the top down."""
    cores = np.tile(np.pad(np.float32(profile), 4)[:, None], 40)
    ones = np.ones_like(cores)
    return Maps(cores, ones, 3.5 * ones, ones.astype(complex), 2)


@pytest.mark.parametrize("dip", [0.1, 0.3, 0.6])
def test_two_close_lines_stay_apart_though_the_dip_between_them_is_shallow(dip):
    upper, lower = cores_in(maps_of([0.9, 0.95, dip, 0.9, 0.85]))
    assert (upper.cells.imag.mean(), lower.cells.imag.mean()) == (5, 8)


def test_a_broad_line_with_an_uneven_middle_is_one():
    assert len(cores_in(maps_of([0.6, 0.95, 0.8, 0.9, 0.95, 0.6]))) == 1


def test_a_faint_line_is_kept_beside_a_sure_one():
    assert len(cores_in(maps_of([1, 1, 0.1, 0.1, 0.55, 0.55]))) == 2
