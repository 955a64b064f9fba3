"""What kernel.wat becomes in the browser."""

from hwr.arrays import Array

def add_product(c: Array, a: Array, b: Array, /) -> None: ...
