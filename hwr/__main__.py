"""`python -m hwr` is the `hwr` command."""

from hwr.cli import main

main(prog_name="hwr")
