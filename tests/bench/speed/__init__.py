"""`make bench`: speed and memory in Chromium, each against a yardstick from the same run."""
