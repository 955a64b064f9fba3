"""What text is likely, as state machines, and the one search that they all steer."""

LANGUAGES = ("en", "fr", "de", "es", "it", "pt", "nl")
