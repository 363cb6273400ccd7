import ast
import sys
import tomllib
from graphlib import TopologicalSorter

import pytest
from samples import ROOT

import renderer

# Each may import only from those before it.
LAYERS = [
    "errors",
    "limits",
    "signatures",
    "files",
    "pictures",
    "ledger",
    "lengths",
    "corners",
    "art",
    "text",
    "faces",
    "matching",
    "floor",
]
LAYERS += [
    "output",
    "compare",
    "design",
    "trace",
    "puzzles",
    "gallery",
    "studio",
    "cli",
    "__init__",
    "__main__",
]
MODULES = sorted(path.relative_to(ROOT) for path in (ROOT / "renderer").rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=str)
def test_layers(path):
    layer = path.parts[1].removesuffix(".py")
    for package, *inner in imports(path):
        if package == "renderer" and not (layer == "studio" and inner[0] in renderer.__all__):
            assert LAYERS.index(inner[0]) <= LAYERS.index(layer)
        elif layer == "text":
            assert package in sys.stdlib_module_names
        assert package != "click" or layer == "cli"


def imports_that_run(tree):
    """At once or late, but not those that are only for type checking."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}.{alias.name}", node.module) for alias in node.names)
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            yield from imports_that_run(node)


def test_no_import_runs_in_a_circle():
    paths = {
        ".".join(path.with_suffix("").parts).removesuffix(".__init__"): path for path in MODULES
    }
    graph = {
        name: {
            inner if inner in paths else module
            for inner, module in imports_that_run(ast.parse((ROOT / path).read_text("utf-8")))
        }
        for name, path in paths.items()
    }
    order = list(TopologicalSorter(graph).static_order())  # or it names the circle
    assert order.index("renderer.errors") < order.index("renderer.cli")


def test_every_package_ships():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert {".".join(path.parent.parts) for path in MODULES} <= set(listed)
