import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pylearn.engine.download import install_advice

ROOT = Path(__file__).parents[2]
QUERY = ("-m", "pylearn", "query", ROOT / "kb" / "stacking.pl", "weight(a, W)")


@pytest.fixture
def bare(tmp_path):
    """The environment of a machine that has no SWI-Prolog."""
    unset = dict.fromkeys(["PYLEARN_SWIPL", "PYLEARN_BRIDGE", "PYLEARN_NO_DOWNLOAD"], "")
    return unset | {"PATH": str(tmp_path), "PYLEARN_CACHE": str(tmp_path / "cache")}


def test_the_library_never_downloads(python, bare):
    done = python("-c", "import pylearn; pylearn.KnowledgeBase()", env=bare)
    assert "SetupError" in done.stderr
    assert "pylearn setup" in done.stderr
    assert not Path(bare["PYLEARN_CACHE"]).exists()


def test_downloading_can_be_forbidden(python, bare):
    done = python(*QUERY, env=bare | {"PYLEARN_NO_DOWNLOAD": "1"})
    assert done.returncode == 2
    assert "PYLEARN_NO_DOWNLOAD" in done.stderr
    assert not Path(bare["PYLEARN_CACHE"]).exists()


def test_doctor_says_what_is_missing(python, bare):
    done = python("-m", "pylearn", "doctor", env=bare)
    assert done.returncode == 2
    assert "missing: run `pylearn setup`" in done.stdout


def test_doctor_names_the_bridge_in_use(cli):
    report = json.loads(cli("doctor", "--json").stdout)
    assert report["prolog"]["found"].startswith("SWI-Prolog ")
    wanted = os.environ.get("PYLEARN_BRIDGE")
    assert report["bridge"]["found"] in ([wanted] if wanted else ["janus", "pyswip"])


@pytest.mark.parametrize("variable", ["PYLEARN_SWIPL", "PYLEARN_BRIDGE"])
def test_a_wrong_variable_is_named(python, variable):
    done = python(*QUERY, env={variable: "nonsense"})
    assert done.returncode == 2
    assert f"{variable} is 'nonsense'" in done.stderr


def test_each_platform_has_its_install_command():
    assert "brew install" in install_advice("darwin")
    assert "winget install" in install_advice("win32")
    assert "apt install" in install_advice("linux")


def test_utf8_works_under_the_c_locale(python, tmp_path):
    (tmp_path / "信号.pl").write_text("色(蓝, 'é').\n", "utf-8")
    (tmp_path / "main.pl").write_text(":- consult(信号).\n", "utf-8")
    done = python("-m", "pylearn", "query", tmp_path / "main.pl", "色(X, Y)", env={"LC_ALL": "C"})
    assert (done.stdout, done.stderr) == ("X = 蓝, Y = é\n", "")


needs_network = pytest.mark.skipif(
    bool(os.environ.get("PYLEARN_NO_DOWNLOAD")), reason="PYLEARN_NO_DOWNLOAD is set"
)


@needs_network
@pytest.mark.any_bridge
@pytest.mark.skipif(
    (sys.platform, os.uname().machine) != ("linux", "x86_64"), reason="needs conda-forge's build"
)
def test_the_first_command_fetches_prolog_after_a_kill_and_beside_a_twin(bare):
    def start():
        command = [sys.executable, *map(str, QUERY)]
        return subprocess.Popen(command, env=os.environ | bare, stdout=subprocess.PIPE, text=True)

    with start() as killed:
        while killed.poll() is None and not Path(bare["PYLEARN_CACHE"], "swi-prolog").exists():
            time.sleep(0.01)
        killed.send_signal(signal.SIGKILL)
    twins = [start(), start()]
    assert [twin.communicate()[0] for twin in twins] == ["W = 1\n"] * 2


@needs_network
@pytest.mark.any_bridge
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_the_demo_outside_the_checkout(python, tmp_path, source):
    pip = ("-m", "pip", "--quiet", "--disable-pip-version-check")
    if source == "wheel":
        assert python(*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT).returncode == 0
        [package] = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists() and shutil.which("git"):
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("needs a git checkout")
    site = tmp_path / "site"
    assert python(*pip, "install", "--no-deps", "--target", site, package).returncode == 0
    outside = {"env": {"PYTHONPATH": str(site)}, "cwd": tmp_path}
    where = python("-c", "from pylearn.files import *; print(PROLOG_DIR, KB_DIR)", **outside)
    assert where.stdout == f"{site}/pylearn/prolog {site}/pylearn/kb\n"
    done = python("-m", "pylearn", "demo", **outside)
    assert (done.returncode, done.stderr) == (0, "")
    assert "[0.6, 1]" in done.stdout
