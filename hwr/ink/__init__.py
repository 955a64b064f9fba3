"""Pen strokes, and the numbers that a network is given in their place."""
