"""A line of separate characters, read as text.

boxes      where each stroke or character is
splitting  which strokes belong together
layout     how tall each label is and where it sits, as taught and as printed
spacing    where the spaces are, and which way the text runs
reader     puts these together with the network's opinion
"""
