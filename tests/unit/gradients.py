"""An independent way to find a slope, to check backpropagation against."""

import numpy as np


def slopes_by_nudging(loss, parameter, nudge=1e-6):
    """Central differences of `loss()` for each number in `parameter`."""
    slopes = np.zeros(parameter.shape)
    for index, kept in np.ndenumerate(parameter.copy()):
        for sign in (1, -1):
            parameter[index] = kept + sign * nudge
            slopes[index] += sign * loss() / (2 * nudge)
        parameter[index] = kept
    return slopes
