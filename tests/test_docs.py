"""Every example in the README and the docs runs, and prints what it shows.

Python examples are doctests. In a `console` block, each `$ frostgrave ...` line is run, and a line of `...` stands for
any lines. A `toml` block whose first line is `# name.toml` is saved under that name for the examples after it.
"""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest

from frostgrave_rules.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


def run_console(text, capsys):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "frostgrave", f"put other commands in an sh block: {command}"
        capsys.readouterr()
        status = main(arguments)
        printed = "".join(capsys.readouterr())
        if shown.strip():
            assert doctest.OutputChecker().check_output(shown, printed, FLAGS), f"$ {command}\n{printed}"
        else:
            assert status == 0, f"$ {command}\n{printed}"


def run_python(text, page, names):
    test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    assert test.examples, f"write Python examples with >>> prompts: {text}"
    report = []
    assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, out=report.append, clear_globs=False).failed, "".join(
        report
    )
    names.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "toml" and (named := re.match(r"# (\S+\.toml)\n", text)):
            Path(named[1]).write_text(text, "utf-8")
        elif language == "console":
            run_console(text, capsys)
        elif language in ("python", "pycon"):
            run_python(text, page, names)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def links(page):
    """The file and the anchor, which may be empty, of each link within the project."""
    found = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists(), file
        assert not anchor or anchor in anchors(file), f"{file.name}#{anchor}"


@pytest.mark.parametrize("folder", ["docs", "docs/supplements", "docs/warhammer"])
def test_every_page_is_listed(folder):
    index = "README.md" if folder == "docs" else f"{folder}.md"
    listed = {file for file, _ in links(ROOT / index)}
    assert not {page.resolve() for page in (ROOT / folder).glob("*.md")} - listed


def test_generated_files_are_current():
    for name, generate in runpy.run_path(ROOT / "docs" / "generate.py")["GENERATED"].items():
        assert (ROOT / "docs" / name).read_text("utf-8") == generate(), "run python docs/generate.py"
