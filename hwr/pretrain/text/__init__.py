"""Makes the text reader's weights: the line network, and a model of each language."""
