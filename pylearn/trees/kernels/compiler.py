"""Kernels: plain Python on small inputs, and the same source compiled by numba on large ones.

A kernel works on arrays that its caller allocates, and gives the same result either way.
"""

from __future__ import annotations

import hashlib
import inspect
import os
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pylearn.files import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

_PLAIN_STEPS = 60_000  # a larger job is compiled at once
_PLAIN_SECONDS = 1.0  # so are small ones, when they have taken this long in all
_PLAIN_SECONDS_IF_LOADED = 0.02  # or this long, if another kernel has already loaded numba
# With nothing cached, compiling takes seconds. A process's first job may be its only one, so it is
# run as it is up to this size, and for this long.
_FIRST_STEPS, _FIRST_SECONDS = 200_000, 4.0
_PLAIN_STRETCH = 3_000_000  # inner steps, about a second's worth, with no look at the clock
# Kernels allocate nothing, so they need no reference counts, which are slow to compile and run.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_unregistered: list[Callable[..., Any]] = []
_lock = threading.Lock()


def subroutine(function: Function) -> Function:
    """Mark a function that kernels call."""
    _unregistered.append(function)
    return function


def prefetch(array: Any, position: Any) -> None:
    """Compiled, ask the processor for an item that is needed soon. The position is a flat one."""


class NeedsCompilingError(Exception):
    """A job has turned out too long for plain Python, and should start again as a large one."""


def foresee(steps: int) -> None:
    """Uncompiled, refuse a long stretch of work. Compiled, do nothing."""
    if steps > _PLAIN_STRETCH:
        raise NeedsCompilingError


class Kernel:
    """A function that is compiled once the work given to it outweighs loading the compiler."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.plain = function
        self.compiled: Callable[..., Any] | None = None
        self._plain_seconds = 0.0

    def for_job(self, steps: float) -> Callable[..., Any]:
        """The function, for all the calls of a job of at least so many steps."""
        if self.compiled:
            return self.compiled
        is_first = not self._plain_seconds
        if is_first and steps <= _FIRST_STEPS and not _is_cached(self.plain):
            return partial(self._run, _FIRST_SECONDS)
        allowance = _PLAIN_SECONDS if _unregistered else _PLAIN_SECONDS_IF_LOADED
        return partial(self._run, allowance if steps <= _PLAIN_STEPS else 0.0)

    def _run(self, allowance: float, *arguments: Any) -> Any:
        with _lock:
            if not self.compiled and self._plain_seconds >= allowance:
                self.compiled = _compile(self.plain)
        if self.compiled:
            return self.compiled(*arguments)
        start = time.thread_time()
        result = self.plain(*arguments)
        self._plain_seconds += time.thread_time() - start
        return result


def _compile(function: Callable[..., Any]) -> Callable[..., Any]:
    import numba
    from numba.extending import overload, register_jitable

    if _unregistered:
        _define_prefetch()
        overload(foresee, jit_options=_OPTIONS, strict=False)(lambda steps: lambda steps: None)
    while _unregistered:
        register_jitable(**_OPTIONS)(_unregistered.pop())
    config: Any = numba.config
    usual = config.CACHE_DIR
    config.CACHE_DIR = str(_cache_folder(function))
    try:
        return numba.njit(function, cache=True, nogil=True, **_OPTIONS)
    except RuntimeError:  # no folder can be written, so each process compiles for itself
        return numba.njit(function, nogil=True, **_OPTIONS)
    finally:
        config.CACHE_DIR = usual


def _define_prefetch() -> None:
    from llvmlite import ir
    from numba import types
    from numba.extending import lower_builtin, type_callable

    type_callable(prefetch)(lambda context: lambda array, position: types.void)

    @lower_builtin(prefetch, types.Array, types.Integer)
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        items = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(items, arguments[1:]), ir.IntType(8).as_pointer())
        flags = [ir.IntType(32)(flag) for flag in (0, 3, 1)]  # to read, to keep, data
        shape = ir.FunctionType(ir.VoidType(), [value.type for value in (address, *flags)])
        intrinsic = builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape)
        builder.call(intrinsic, [address, *flags])
        return context.get_dummy_value()


def _cache_folder(function: Callable[..., Any]) -> Path:
    """Named after the sources beside a kernel: numba sees no change to those of subroutines."""
    sources = sorted(Path(inspect.getfile(function)).parent.glob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_dir()) / f"kernels-{digest}"


def _is_cached(function: Callable[..., Any]) -> bool:
    try:
        return any(_cache_folder(function).glob(f"*/*.{function.__name__}-*.nbc"))
    except PermissionError:
        return False
