"""What hwr/site/kernel becomes in the browser."""

from hwr.arrays import Array

def add_product(c: Array, a: Array, b: Array, /) -> None: ...
def adam_step(
    parameter: Array, gradient: Array, total: Array, squares: Array, settings: Array, /
) -> None: ...
