"""The example for developers: a form, beside the package that `hwr export --starter text` gives."""

from hwr.export.package import USUAL_NAME, package
from hwr.recognizer import Recognizer
from hwr.site.files import SITE, Files, read, under


def example() -> Files:
    exported = package(Recognizer.starter("text").to_module())
    return read(SITE, "example.html") | under(USUAL_NAME, exported)
