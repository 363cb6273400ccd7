import ast
import sys
import tomllib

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


def test_every_package_ships():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert {".".join(path.parent.parts) for path in MODULES} <= set(listed)
