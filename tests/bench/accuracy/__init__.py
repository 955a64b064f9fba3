"""The accuracy benchmark. docs/accuracy.md gives the method and the figures."""
