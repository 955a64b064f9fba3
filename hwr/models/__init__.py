"""The networks, by name. A design of the user's own is named by its settings."""

# The grid networks are imported as they are needed, so a tab's first guess need not wait.
# ruff: noqa: PLC0415

from collections.abc import Mapping
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING

from hwr.errors import InputError
from hwr.models.model import Model
from hwr.models.signs.model import TextWithSigns
from hwr.models.symbols.model import Symbols
from hwr.models.text.model import Text

if TYPE_CHECKING:
    from hwr.models.design import Design

__all__ = ["NETWORKS", "STARTERS", "network_name", "new_model"]

NETWORKS = ("default", "letters-12x12", "digits-14x14")
STARTERS = ("text", "digits", "letters")


def new_model(network: str, seed: int, starter: str | None = None) -> Model:
    """An untrained network. Only the default one can begin with a ready-made set."""
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= int(seed) < 2**32:
        raise InputError(f"The seed must be a whole number from 0 to {2**32 - 1}.")
    if starter is not None and starter not in STARTERS:
        choices = ", ".join(STARTERS)
        raise InputError(f"There is no ready-made set {starter!r}. Choose from {choices}.")
    if network != "default":
        from hwr.models.grid import Grid

        return Grid(_design(network), seed)
    return TextWithSigns(partial(Text, seed), Symbols) if starter == "text" else Symbols(starter)


def network_name(network: str | Mapping[str, object]) -> str:
    """The one name of a network, however it was given."""
    return "default" if network == "default" else _design(network).name


def _design(network: object) -> "Design":
    from hwr.models.design import CLASSICS, designed
    from hwr.models.knobs import from_query

    if isinstance(network, Mapping):
        return designed(network)
    if isinstance(network, str) and network in CLASSICS:
        return CLASSICS[network]
    if isinstance(network, str) and ("=" in network or "{" in network):
        return designed(from_query(network))
    raise InputError(
        f"There is no network {repr(network)[:80]}. Choose from {', '.join(NETWORKS)}, "
        'or give a design, such as "grid=14&hidden=64,32".'
    )
