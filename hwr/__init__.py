"""A handwriting recognizer that you teach yourself."""

from hwr.errors import InputError
from hwr.recognizer import Guess, Recognizer

__all__ = ["Guess", "InputError", "Recognizer"]
__version__ = "0.1.0"
