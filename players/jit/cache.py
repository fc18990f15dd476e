"""Keeps compiled kernels between runs. This is the only file that uses Numba's internals.

Numba's `cache=True` misses edits to callees in other files, runs damaged machine code and raises on
a full disk, and no public hook changes that. Here a file is named by all that went into it, carries
a checksum and is written in one step. Any trouble is a miss.
"""

import hashlib
import logging
import pickle
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, serialize

from players.jit.fingerprint import digest
from players.system.errors import InputError
from players.system.files import kernels_folder, write_whole

# No public option does this, and counting references costs a DQN a third of its speed.
WITHOUT_REFERENCE_COUNTS = {"_nrt": False}

_CHECKSUM_BYTES = 32
_KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_MOST_FILES = 1000
_may_compile = ContextVar("may_compile", default=True)


class NotCompiled(Exception):
    """A kernel is not in the cache, and compiling was ruled out."""


@contextmanager
def without_compiling() -> Iterator[None]:
    """Make a kernel that is not cached raise `NotCompiled`, in this thread."""
    token = _may_compile.set(False)
    try:
        yield
    finally:
        _may_compile.reset(token)


def keep_on_disk(dispatcher: Any, name: str, key: str) -> None:
    dispatcher._cache = _KernelCache(name, key)


def describe_type(kind: Any) -> Any:
    """A type's own name holds a record's whole layout, but not a named tuple's fields."""
    if isinstance(kind, numba.types.BaseTuple):
        named = getattr(kind, "instance_class", None), getattr(kind, "fields", None)
        return named, [*map(describe_type, kind)]
    return str(kind)


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, name: str, key: str) -> None:
        self._name = name
        self._key = key

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        path = self._path(signature, context.codegen())
        with suppress(OSError, ImportError):  # it may name a module that has since moved
            stored = path.read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == _checksum(path, code):
                with suppress(OSError):
                    path.touch()  # marks it as in use
                return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        if not _may_compile.get():
            raise NotCompiled(self._name)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._name} holds addresses of this process and cannot be cached")
        path, code = self._path(signature, compiled.codegen), serialize.dumps(compiled._reduce())
        with suppress(OSError):
            _forget_unused()
        try:
            write_whole(path, _checksum(path, code) + code)
        except InputError:
            _warn_once(kernels_folder())

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
        types, processor = [*map(describe_type, signature)], codegen.magic_tuple()
        return kernels_folder() / digest(self._key, types, versions, processor, _numba_settings())


def _numba_settings() -> list[tuple[str, Any]]:
    """All but the thread counts, which follow the cores that a process may use."""
    settings = sorted(vars(numba.config).items())
    return [(name, value) for name, value in settings if name.isupper() and "THREAD" not in name]


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


@cache
def _warn_once(folder: Path) -> None:
    logging.getLogger(__name__).warning(
        "%r is full or read-only, so every start has to compile again.", str(folder)
    )


def _forget_unused() -> None:
    ages = {path: time.time() - path.lstat().st_mtime for path in kernels_folder().iterdir()}
    for rank, path in enumerate(sorted(ages, key=ages.__getitem__), start=1):
        if rank >= _MOST_FILES or ages[path] > _KEEP_UNUSED_SECONDS:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
