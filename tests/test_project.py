"""The shape of the project, and the examples in its manual."""

import ast
import doctest
import os
import re
import subprocess
import sys
import tomllib
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import get_args

import networkx as nx
import pytest

from bridge.prolog.requests import Requests
from miai.shell import manual

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_rules_import_each_other_in_no_circle():
    uses = nx.DiGraph(
        (path.stem, used)
        for path in (ROOT / "rules").glob("*/*.pl")
        for used in re.findall(r"use_module\((?:miai_rules\(\w+/)?(\w+)\)", path.read_text())
    )
    assert uses.has_edge("life", "reading") and nx.is_directed_acyclic_graph(uses)


def test_the_kernels_files_share_no_name():
    """They are compiled into one namespace, where a repeated name is no error."""
    included = re.findall(r'include "(.*)"', (ROOT / "graphboard/kernel/_sources.pxi").read_text())
    names = Counter()
    for name in included:
        for node in ast.parse((ROOT / "graphboard/kernel" / name).read_text()).body:
            names.update([node.name] if hasattr(node, "name") else [])
            names.update(target.id for target in getattr(node, "targets", []))
    assert names["Goban"] == 1 and max(names.values()) == 1


def test_the_requests_that_prolog_makes_are_those_that_are_listed():
    sources = "".join(
        p.read_text() for f in ("rules", "bridge", "miai") for p in (ROOT / f).rglob("*.pl")
    )
    made = set(re.findall(r"(?:python|command|consult_search|algebra)\(([a-z]\w*)", sources))
    assert made == {name for kind in get_args(Requests) for name in vars(kind) if name[0] != "_"}


def test_no_source_file_is_over_500_lines():
    folders = (ROOT / name for name in ("graphboard", "bridge", "miai", "rules"))
    lengths = {p: p.read_text().count("\n") for f in folders for p in f.rglob("*.p[yl]")}
    assert len(lengths) > 200 and [path for path in lengths if lengths[path] > 500] == []


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = (p for f in ("graphboard", "bridge", "miai") for p in (ROOT / f).rglob("__init__.py"))
    assert {".".join(path.relative_to(ROOT).parts[:-1]) for path in found} <= set(listed)


def test_the_reference_is_that_of_the_rules():
    assert (ROOT / "docs/predicates.md").read_text() == manual.reference()


def test_every_predicate_is_documented():
    import miai

    exported = miai.Position(1).query("module_property(miai, exports(_All)), member(Name/_, _All)")
    assert {answer["Name"] for answer in exported.answers} <= {e.name for e in manual.entries()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_examples(page, tmp_path, monkeypatch):
    """Run a page's examples, after saving each block that names its file."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    checker, names, session = doctest.OutputChecker(), {}, []
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.M | re.S):
        if named := re.match(r"[%#] (\S+\.\w+)\n", block):
            (tmp_path / named[1]).write_text(block)
        elif kind == "prolog" and block.startswith("?- "):
            session += re.findall(r"^\?- (.*)\n((?:(?!\?- ).*\n)*)", block, re.M)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
        elif kind == "console":
            for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                done = subprocess.run(command, shell=True, capture_output=True, text=True)
                is_same = checker.check_output(expected, done.stdout, doctest.ELLIPSIS)
                assert is_same and "Traceback" not in done.stderr, (
                    command,
                    done.stdout,
                    done.stderr,
                )
    if session:
        goals = "".join(f"{goal}\n" for goal, _ in session)
        done = subprocess.run(["miai", "shell"], input=goals, capture_output=True, text=True)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert checker.check_output("".join(said for _, said in session), done.stdout, flags), done


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.py")), ids=lambda s: s.name)
def test_example_scripts(script, tmp_path):
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and done.stdout


@pytest.mark.parametrize("name", ["bridge", "graphboard"])
def test_a_users_file_that_hides_one_of_our_packages_is_named(name, tmp_path):
    (tmp_path / f"{name}.py").touch()
    command = [sys.executable, "-c", "import miai"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr.endswith(f"hides miai's package `{name}`. Rename yours.\n")


def test_playing_and_proving_import_no_pytorch():
    script = "import miai, sys; p = miai.Position(5, 'a1'); p.query('dead(a1)')\n"
    script += "miai.Player(1).advise(p); sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("script", sorted(path.stem for path in ROOT.glob("benchmarks/*.py")))
def test_a_benchmark_finds_all_that_it_imports(script, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    assert import_module(script).__doc__
