"""The Python half of the page: the commands that its worker answers."""
