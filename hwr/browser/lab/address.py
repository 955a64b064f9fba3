"""The Lab's settings, to and from what follows "#lab?" in the address."""

from collections.abc import Mapping
from dataclasses import asdict

from hwr.browser.lab import data
from hwr.browser.lab.data import Material
from hwr.models.design import KNOBS, PRESET, Design, designed
from hwr.models.knobs import from_query, read_settings, spelled, to_query

# With a thousand drawings, a plainer start than a design's defaults is quick, and can be improved.
OPENING = {"batch": 32, "distortions": 0, "epochs": 30}


def read_query(query: str) -> tuple[Material, Design]:
    values = read_settings(from_query(query), data.KNOBS | KNOBS | PRESET)
    material = Material(**{name: values.pop(name) for name in data.KNOBS if name in values})
    return material, designed(values if "preset" in values else OPENING | values)


def address_of(material: Material, design: Design) -> str:
    """Only what differs from the opening settings."""
    usual = asdict(Material()) | designed(OPENING).settings()
    chosen = asdict(material) | (
        {"preset": design.classic} if design.classic else design.settings()
    )
    return to_query({name: value for name, value in chosen.items() if value != usual.get(name)})


def spelled_out(settings: Mapping[str, object]) -> dict[str, str]:
    return {name: spelled(value) for name, value in settings.items()}
