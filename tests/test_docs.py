"""Every example in the README and the manual runs, and prints what the page says.

A page runs from top to bottom in a folder that holds a copy of kb/:

- a block that begins `% file: NAME` or `# file: NAME` is written to that file;
- `python` blocks share one namespace, and `print(...)  # text` must print that text;
- in `console` blocks, `$ pylearn ...` must print the lines below it, where `...` stands for
  anything, and exit with 0 unless it ends in `# exits N`;
- in `prolog` blocks, each `?- Goal.` runs in `pylearn repl` and must print the lines below it.
"""

import contextlib
import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
GOAL = re.compile(r"^\?- ((?s:.*?))\. *(?:%.*)?\n((?:(?!\?- ).*\n)*)", re.MULTILINE)
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def assert_shows(printed, shown, whole=True):
    pattern = ".*".join(re.escape("".join(part.split())) for part in shown.split("..."))
    match = re.fullmatch if whole else re.search
    assert match(pattern, "".join(printed.split())), f"shown:\n{shown}\nprinted:\n{printed}"


def run_python(code, namespace):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, namespace)
    shown = re.findall(r"^\s*print\(.*\)  +# (.*)$", code, re.MULTILINE)
    assert_shows(printed.getvalue(), "...".join(shown), whole=False)


def run_console(text, cli):
    for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(line, comments=True)
        assert program in ("pylearn", "scripts/run")
        done = cli(*arguments)
        assert done.exit_code == int(line.partition("# exits ")[2] or 0), done.output
        if shown.strip():
            assert_shows(done.output, shown)


def run_goals(blocks, python):
    """The goals share one toplevel. Each must succeed, unless the page shows `false.`"""
    steps = re.findall(GOAL, "".join(blocks))
    typed = "".join(f"once(({goal})).\nwrite('<next>').\n" for goal, _ in steps)
    done = python("-m", "pylearn", "repl", input=typed)
    answers = done.stdout.split("<next>")[:-1]
    assert not re.search("ERROR|Warning", done.stderr), done.stderr
    for (goal, shown), answer in zip(steps, answers, strict=True):
        assert answer.rstrip().endswith("false.") == shown.rstrip().endswith("false."), goal
        assert_shows(answer, shown.rstrip().rstrip("."), whole=False)


@EACH_PAGE
def test_examples(page, cli, python, kb_dir, tmp_path, monkeypatch):
    shutil.copytree(kb_dir, tmp_path / "kb")
    monkeypatch.chdir(tmp_path)
    namespace, goals = {}, []
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if named := re.match(r"[%#] file: (\S+)\n", text):
            Path(named[1]).parent.mkdir(exist_ok=True)
            Path(named[1]).write_text(text[named.end() :], "utf-8")
        elif language == "python":
            run_python(text, namespace)
        elif language == "console":
            run_console(text, cli)
        elif language == "prolog" and "?- " in text:
            goals.append(text)
    if goals:
        run_goals(goals, python)


@pytest.mark.any_bridge
@EACH_PAGE
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
