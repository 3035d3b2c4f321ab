"""The two bridges to SWI-Prolog. Each does one thing: call a predicate from texts to a text."""

from __future__ import annotations

import atexit
import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from importlib.util import find_spec
from typing import Protocol

from pylearn.engine.installation import Installation, find_prolog, installations
from pylearn.errors import PylearnError, SetupError

_JANUS_OLDEST = (9, 1, 12)


class Bridge(Protocol):
    name: str
    prolog: Installation

    def run(self, goal: str) -> None:
        """Run a goal in the thread that opened the bridge."""

    def call(self, module: str, predicate: str, *texts: str) -> str:
        """Run `module:predicate(Text..., Result)` once, from any thread."""


class Janus:
    name = "janus"

    def __init__(self, prolog: Installation) -> None:
        self.prolog = prolog
        with _environment(SWI_HOME_DIR=prolog.home):
            import janus_swi
        self._janus = janus_swi

    def run(self, goal: str) -> None:
        self._janus.query_once(goal)

    def call(self, module: str, predicate: str, *texts: str) -> str:
        if visiting := self._janus.engine() < 0:
            self._janus.attach_engine()
        try:
            return self._janus.apply_once(module, predicate, *texts)
        finally:
            if visiting and _may_detach():
                self._janus.detach_engine()


class Pyswip:
    name = "pyswip"

    def __init__(self, prolog: Installation) -> None:
        self.prolog = prolog
        leave = sys.exit
        with _environment(SWI_HOME_DIR=prolog.home, LIBSWIPL_PATH=prolog.library):
            from pyswip import core
        # pyswip would shut Prolog down at exit, under the feet of workers and of other threads.
        sys.exit = leave
        atexit.unregister(core.cleanupProlog)
        self._core = core

    def run(self, goal: str) -> None:
        from pyswip import Prolog

        list(Prolog.query(goal))

    def call(self, module: str, predicate: str, *texts: str) -> str:
        core = self._core
        if visiting := core.PL_thread_self() < 0:
            core.PL_thread_attach_engine(None)
        frame = core.PL_open_foreign_frame()
        try:
            arguments = core.PL_new_term_refs(len(texts) + 1)
            for position, text in enumerate(texts):
                data = text.encode()
                core.PL_put_chars(
                    arguments + position, core.PL_STRING | core.REP_UTF8, len(data), data
                )
            target = core.PL_predicate(predicate.encode(), len(texts) + 1, module.encode())
            result = ctypes.c_char_p()
            flags = core.CVT_ATOM | core.CVT_STRING | core.REP_UTF8
            with core.PL_STRINGS_MARK():  # or the converted text would never be freed
                if not (
                    core.PL_call_predicate(None, core.PL_Q_NODEBUG, target, arguments)
                    and core.PL_get_chars(arguments + len(texts), ctypes.byref(result), flags)
                ):
                    raise PylearnError("Prolog did not answer. It may be out of memory.")
                return (result.value or b"").decode()
        finally:
            core.PL_discard_foreign_frame(frame)
            if visiting and _may_detach():
                core._lib.PL_thread_destroy_engine()


def _may_detach() -> bool:
    """An engine owns its thread's signal stack, on which the main thread handles Ctrl-C."""
    return threading.current_thread() is not threading.main_thread()


@contextmanager
def _environment(**values: str) -> Iterator[None]:
    """Set variables only while a bridge starts, so that they mislead no other `swipl`."""
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(before)


def _janus_prolog() -> Installation | None:
    """The installation that janus was built for. With any other it would abort the process."""
    package = find_spec("janus_swi")
    folders = package and package.submodule_search_locations
    if not folders or not (extension := PathFinder.find_spec("_swipl", folders)):
        return None
    for prolog in installations():
        if prolog.version >= _JANUS_OLDEST and _links(str(extension.origin), prolog.library):
            return prolog
    return None


def _links(extension: str, library: str) -> bool:
    """Whether loading `extension` brings in this very `library`. Both are unloaded again."""
    import _ctypes

    if sys.platform == "win32":  # janus asks the swipl on the PATH for its library
        return True
    handles = []
    try:
        handles.append(ctypes.CDLL(extension))
        handles.append(ctypes.CDLL(library, os.RTLD_NOLOAD))
    except OSError:
        return False
    finally:
        for handle in handles:
            _ctypes.dlclose(handle._handle)
    return True


def open_bridge() -> Bridge:
    """Start Prolog through janus if that can load, else through pyswip."""
    wanted = os.environ.get("PYLEARN_BRIDGE", "")
    if wanted not in ("", "janus", "pyswip"):
        raise SetupError(f"PYLEARN_BRIDGE is {wanted!r}. Set it to janus or pyswip, or unset it.")
    prolog = find_prolog()
    if wanted != "pyswip" and (linked := _janus_prolog()):
        return Janus(linked)
    if wanted == "janus":
        raise SetupError(
            f"PYLEARN_BRIDGE asks for janus, which is not installed for {prolog.executable}. With "
            "SWI-Prolog 9.1.12 or later on the PATH, run `pip install --force-reinstall "
            "--no-cache-dir janus-swi`; or unset the variable."
        )
    return Pyswip(prolog)
