"""Where compiled kernels are kept between runs.

Numba's own cache misses edits to callees in other files, trusts damaged files, and fails on a full
disk. This one names its folder by a hash of all our sources, checksums each file, and treats any
trouble as a miss.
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

import numba
import numpy as np
from numba.core import caching, compiler, serialize

from players.system.errors import InputError
from players.system.files import kernels_folder, write_whole

_CHECKSUM_BYTES = 32
_KEEP_OTHER_VERSIONS_SECONDS = 30 * 24 * 3600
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


@cache
def cache_folder() -> Path:
    versions = (sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK)
    digest = hashlib.sha256(repr(versions).encode())
    root = Path(__file__).parents[2]
    for source in sorted([*root.glob("players/**/*.py"), *root.glob("neat/*.py")]):
        digest.update(source.read_bytes())
    return kernels_folder() / digest.hexdigest()[:16]


class KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        self._name = name

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(OSError):
            stored = self._path(signature, context.codegen()).read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == hashlib.sha256(code).digest():
                return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        if not _may_compile.get():
            raise NotCompiled(self._name)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._name} holds addresses of this process and cannot be cached")
        code = serialize.dumps(compiled._reduce())
        try:
            path = self._path(signature, compiled.codegen)
            write_whole(path, hashlib.sha256(code).digest() + code)
        except (OSError, InputError):
            _warn_once(kernels_folder())
        with suppress(OSError):
            _forget_old_versions()

    def _path(self, signature: Any, codegen: Any) -> Path:
        variant = hashlib.sha256(f"{signature} {codegen.magic_tuple()}".encode()).hexdigest()
        return cache_folder() / f"{self._name}-{variant[:12]}"


@cache
def _warn_once(folder: Path) -> None:
    logging.getLogger(__name__).warning(
        "%r is full or read-only, so every start has to compile again.", str(folder)
    )


def _forget_old_versions() -> None:
    for folder in cache_folder().parent.iterdir():
        if time.time() - folder.stat().st_mtime > _KEEP_OTHER_VERSIONS_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
