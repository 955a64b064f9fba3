"""The 16 numbers that are set by hand, and the names of those that pre-training fits."""

from collections.abc import Sequence
from typing import NamedTuple

from hwr.ink.planes import Raster

RASTER = Raster(points=128, dot=0.07, cells=20, radius=1.8, stretch=2)
LEGS = 16  # of a route
DOT = 0.1  # of the size of the larger labels: a smaller drawing may be a dot
LARGER = 0.75  # the share of the labels that are smaller than those
OUTDONE = 0.5  # radii beyond the nearest shape, from where size helps no example
UPSIDE_DOWN = 0.26  # added to the distance of a shape that matches only when turned over

TRAINING_SET = 320  # examples at most; every one is compared with every other
EPOCHS = 20
LEARNING_RATE = 0.6
WEIGHT_DECAY = 0.3  # towards the pre-trained weights
LABEL_NOISE = 0.02  # some examples are mislabelled or badly drawn, and are not worth bending for
PRIOR_EXAMPLES = 3  # an ordinary hand counts for as much as so many of yours


class Fitted(NamedTuple):
    """These are stored with the encoder's weights. Distances are cosine distances."""

    weights: Sequence[float]  # of the head's FEATURES, before any training in the tab
    route_scale: float  # each is the difference at which its cue begins to level off
    width_scale: float
    height_scale: float
    look_alike_scales: Sequence[float]  # for each cue, the distance at which look-alikes end
    usual_distance: float  # between two drawings of one label, in an ordinary hand
    radius: float  # the distance past which a drawing in such a hand gets "?"
