"""The Prolog library on its own, in plain SWI-Prolog."""

import re
from pathlib import Path

import pytest

from pylearn.engine import to_prolog

ROOT = Path(__file__).parent.parent
SOURCES = sorted((ROOT / "prolog").rglob("*.pl"))
SUITES = sorted((ROOT / "tests" / "prolog").glob("test_*.pl"))


def name(path):
    return path.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("suite", SUITES, ids=name)
def test_plunit_suite(swipl, suite):
    # plunit reports on standard error even when all is well, so count its warnings instead.
    goal = """stream_property(Loud, alias(user_error)),
        with_output_to(string(Log), (
            current_output(Out), set_stream(Out, alias(user_error)),
            ( run_tests -> Passed = true ; Passed = false ),
            set_stream(Loud, alias(user_error))
        )), statistics(warnings, Warnings),
        ( Passed-Warnings == true-0, current_test(_, _, _, _, _) -> write(all_passed)
        ; write(Log) )"""
    assert swipl(goal, suite).endswith("all_passed")


def test_every_file_loads_without_warnings_and_calls_only_what_exists(swipl):
    files = to_prolog([str(source) for source in SOURCES])
    goal = f"""forall(member(File, {files}), use_module(File, [])),
        set_prolog_flag(verbose, silent), list_undefined, write(loaded)"""
    assert swipl(goal) == "loaded"


@pytest.mark.any_bridge
@pytest.mark.parametrize("source", SOURCES, ids=name)
def test_every_export_has_pldoc(source):
    text = source.read_text("utf-8")
    header = re.sub(r"%.*", "", text[: text.index("]).")])
    documented = set(re.findall(r"^%!\s+(\w+)", text, re.MULTILINE))
    defined = set(re.findall(r"^(\w+)", text, re.MULTILINE))
    assert set(re.findall(r"(\w+)//?\d+", header)) & defined <= documented
    assert "/** <module>" in text


def test_the_checkout_is_a_pack(swipl):
    goal = f"""pack_attach({to_prolog(str(ROOT))}, []), use_module(library(pylearn)),
        why(member(X, [a])), X == a"""
    assert "member(a, [a])" in swipl(goal)
