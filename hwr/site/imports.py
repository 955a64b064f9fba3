"""Following the imports of Python modules. Pyodide runs this file too, so it needs no other."""

import ast
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

_NEVER_TRUE = {"__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING"}


def imports_of(path: str, source: bytes) -> dict[str, bool]:
    """Every name that a module imports and that may be a module, and whether it does so at once.

    The others stand in functions that may never be called, or it can do without them.
    """
    found = _imports(ast.parse(source), path.split("/")[:-1], at_once=True)
    return dict(sorted(found))  # True sorts last, and so wins


def _imports(node: ast.AST, package: list[str], *, at_once: bool) -> Iterator[tuple[str, bool]]:
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    match node:
        case ast.Import(names):
            yield from ((alias.name, at_once) for alias in names)
        case ast.ImportFrom(module, names, level):
            start = package[: len(package) + 1 - level] if level else []
            parent = ".".join([*start, module] if module else start)
            yield from ((f"{parent}.{alias.name}", at_once) for alias in names)
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            at_once = False
        case ast.Try(handlers=[ast.ExceptHandler(ast.Name("ImportError")), *_]):
            yield from (
                found for line in node.body for found in _imports(line, package, at_once=False)
            )
            children = [*node.handlers, *node.orelse, *node.finalbody]
        case ast.If(test, _, otherwise) if ast.unparse(test) in _NEVER_TRUE:
            children = otherwise
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _imports(child, package, at_once=at_once)


def module_name(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def with_parents(name: str) -> list[str]:
    """To import a module is to import the packages that hold it."""
    parts = name.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts))]


def reachable(roots: Iterable[str], files: Mapping[str, bytes], shunned: set[str]) -> set[str]:
    """All that the roots may import, by the `.imports` among the files.

    What is `shunned` is reached only by a root, or by a module that cannot load without it.
    """
    imports = {
        module_name(path): json.loads(content)
        for path, content in files.items()
        if path.endswith(".imports")
    }
    found: set[str] = set()
    waiting = {parent for root in roots for parent in with_parents(root)}
    while waiting:
        found.add(module := waiting.pop())
        for name, at_once in imports.get(module, {}).items():
            if at_once or shunned.isdisjoint(with_parents(name)):
                waiting |= set(with_parents(name)) - found
    return found


if __name__ == "__main__":
    for file in Path("/sources").rglob("*.py"):
        names = imports_of(file.relative_to("/sources").as_posix(), file.read_bytes())
        file.with_suffix(".imports").write_text(json.dumps(names), encoding="utf-8")
