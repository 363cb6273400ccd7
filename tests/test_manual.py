"""The manual is run: its files are saved, its commands typed and their output checked."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from benchmarks.past_limits import past_limits
from PIL import Image
from samples import GALLERY, ROOT, nearly_same, same

from renderer import limits
from renderer.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_EXAMPLES = [
    page for page in PAGES if re.search("```(console|python)", page.read_text("utf-8"))
]
BLOCK = re.compile(
    r"(?:(?:Save this as|Add this to)\s`([^`]+)`[^`]*)?^```(\w+)\n(.*?)^```$", re.S | re.M
)
LIMITS = {name: value for name, value in vars(limits).items() if name.isupper()}


def shell(command, **env):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        shell=True,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PATH": path, **env},
    )


def trimmed(text):
    return [line.rstrip() for line in text.splitlines()]


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, folder):
    # Only the designs that it names, since a page may build a site of the whole folder.
    (folder / "gallery").mkdir()
    for design in GALLERY.iterdir():
        if design.name in page.read_text("utf-8"):
            shutil.copy(design, "gallery")
    (folder / "docs" / "images").mkdir(parents=True)
    for name, language, body in BLOCK.findall(page.read_text("utf-8")):
        if name:
            with (folder / name).open("a", encoding="utf-8") as file:
                file.write(body)
        elif language == "python":
            exec(body, {})
        elif language == "console":
            for example in re.split(r"^\$ ", body, flags=re.M)[1:]:
                command, _, shown = example.partition("\n")
                result = shell(command)
                assert trimmed(result.stdout) == trimmed(shown), result.stderr
                assert result.returncode == 0 or re.search(r"\d differences|^bdpq: ", shown)
    is_as_committed = nearly_same if page.name == "views.md" else same
    for made in Path("docs/images").iterdir():
        with Image.open(made) as fresh, Image.open(ROOT / made) as committed:
            assert is_as_committed(fresh, committed), f"{made} is out of date"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / (target or page.name)
        assert linked.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in linked.read_text("utf-8").lower()


def test_every_command_has_an_example_in_its_help(bdpq):
    context = click.Context(main)
    commands = [[], *([name] for name in main.list_commands(context))]
    commands += [["puzzle", name] for name in main.get_command(context, "puzzle").commands]
    for words in commands:
        assert re.search(rf"Examples?:\n +bdpq {' '.join(words)}", bdpq(*words, "--help").stdout)


@pytest.mark.skipif(os.name != "posix", reason="bash completion")
def test_shell_completion():
    typed = {"COMP_WORDS": "bdpq render --palette m", "COMP_CWORD": "3"}
    offered = shell("bdpq", _BDPQ_COMPLETE="bash_complete", **typed).stdout.split()
    assert offered == ["plain,marrakesh", "plain,majolica", "plain,midnight"]


@pytest.mark.parametrize("name", LIMITS)
def test_each_limit_is_stated_and_enforced(refused, name):
    most = f"{LIMITS[name][1] if isinstance(LIMITS[name], tuple) else LIMITS[name]:,}"
    assert re.search(rf" {most}[ :]", (ROOT / "docs" / "limits.md").read_text("utf-8"))
    assert re.search(rf"limit.* {most}\b(?!,)", refused(*past_limits()[name].split()))
