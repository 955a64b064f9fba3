"""The `hwr` command."""

import click

from hwr import __version__
from hwr.cli.site import build, serve


@click.group(commands=[serve, build])
@click.version_option(__version__, prog_name="hwr")
def main() -> None:
    """A handwriting recognizer that you teach yourself."""
