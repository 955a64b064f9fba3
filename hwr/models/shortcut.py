"""`learn`, written out for two sigmoid layers without biases and an input of 0s and 1s.

It takes the same steps, as a test shows, with far fewer operations. That is what lets
letters-12x12 keep ahead of plain JavaScript in a browser.
"""

from collections.abc import Sequence

import numpy as np

from hwr.arrays import Array


@np.errstate(over="ignore")  # the sigmoid of a huge negative sum is then 0, as it should be
def learn_quickly(
    first: Array, second: Array, lessons: Sequence[tuple[Array, Array]], rate: float
) -> float:
    """Changes both layers' weights, for each (grid, target) in turn. Sums their losses."""
    squares = 0.0
    one, pace = np.array(1.0), np.array(rate)  # or numpy converts them again at every use
    for grid, target in lessons:
        # A blank cell adds nothing to any sum, and its weights' slopes are 0: leave it out.
        inked = grid[0].nonzero()[0]
        weights = first.take(inked, axis=0)
        hidden = one / (one + np.exp(-(grid.take(inked) @ weights)))
        output = one / (one + np.exp(-(hidden @ second)))

        miss = output - target[0]
        squares += miss @ miss
        step = pace * miss * output * (one - output)
        weights -= (second @ step) * hidden * (one - hidden)
        first[inked] = weights
        second -= hidden[:, None] * step
    return float(squares) / 2
