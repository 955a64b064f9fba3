"""What a teacher would point out in a run's curves."""

from typing import Any

from hwr.browser.lab.experiment import Experiment

FEWEST_EPOCHS = 3  # before any of this is said
STUCK = 0.15  # of the way from a blind guess to a perfect score
RISE = 1.15, 0.05  # over-fitting: the test loss is this many times its lowest, and this much more
WIDE_GAP = 0.08  # between the two accuracies
UNFINISHED = 0.9  # the training accuracy


def verdict(experiment: Experiment) -> dict[str, Any]:
    """Its kind, for the page to put into words, and the epoch of the lowest test loss."""
    material = experiment.material
    best = min(experiment.scores, key=lambda score: score.test_loss)
    last, chance = experiment.scores[-1], 1 / len(experiment.model.labels)
    gap = last.train_accuracy - last.test_accuracy
    risen = last.test_loss > max(RISE[0] * best.test_loss, best.test_loss + RISE[1])
    signs = {
        "early": last.epoch < FEWEST_EPOCHS,
        "stuck": last.train_accuracy < chance + STUCK * (1 - chance),
        "unfinished": last.train_accuracy < UNFINISHED - material.noise / 100 and not risen,
        "strangers": gap > WIDE_GAP and material.holdout == "writers" and not material.noise,
        "over-fitting": risen and gap > 0 and last.train_loss < best.train_loss,
        "gap": gap > WIDE_GAP,
        "good": True,
    }
    return {"kind": next(kind for kind, shows in signs.items() if shows), "epoch": best.epoch}
