"""One guess from two: the matcher's, among the taught labels, and the reader's."""

import math

from hwr.models.model import Answer
from hwr.models.signs.settings import EVEN_DISTANCE, MOST_ODDS, STEEPNESS


def odds_at(distance: float) -> float:
    """On the nearest example, against a reading that is certain."""
    return min(math.exp(STEEPNESS * (EVEN_DISTANCE - distance)), MOST_ODDS)


def weighed(matched: Answer, read: Answer, odds: float) -> Answer:
    """Both answers score the same labels. Whichever gives the best one more may accept it."""
    legible = float(read.scores.sum())
    share = odds / (odds + legible) if read.taught else 1 - legible
    of_matcher, of_reader = share * matched.scores, (1 - share) * read.scores
    scores = of_matcher + of_reader
    best = scores.argmax()
    return Answer(scores, matched.taught if of_matcher[best] > of_reader[best] else read.taught)
