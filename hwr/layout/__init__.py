"""The first stage of reading: from a page of writing to its rows, in reading order."""
