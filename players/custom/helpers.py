"""Imports a user's own modules so that they can be run afresh, while libraries load only once."""

import os
import sys
import sysconfig
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

_OUR_PACKAGES = ("snaketui", "players", "neat")
_OUR_FOLDER = Path(os.path.realpath(__file__)).parents[2]
_LIBRARY_FOLDERS = (
    Path(os.path.realpath(sysconfig.get_path("stdlib"))),
    *(_OUR_FOLDER / name for name in _OUR_PACKAGES),
)


@cache
def is_library(file: str) -> bool:
    """Whether this code is Python's, ours or an installed package's, and not the user's own."""
    path = Path(os.path.realpath(file))
    return (
        file.startswith("<frozen ")
        or not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
        or any(map(path.is_relative_to, _LIBRARY_FOLDERS))
    )


class _SourceLoader(SourceFileLoader):
    """Compiles a file once. A .pyc is never used: it misses an edit within the same second."""

    _compiled: dict[str, CodeType] = {}

    def get_code(self, fullname: str) -> CodeType:
        if self.path not in self._compiled:
            self._compiled[self.path] = self.source_to_code(self.get_data(self.path), self.path)
        return self._compiled[self.path]


class Helpers:
    """Makes imports in this process work as under `python script`. It is a finder of modules."""

    def __init__(self, script: Path) -> None:
        self._folder = str(script.parent)
        self.files: set[Path] = set()  # of every module of the user's so far
        self._imported: set[str] = set()
        self._native: set[str] = set()  # packages with compiled parts, which cannot be reloaded
        self._hide_shadowed(but=script.stem)
        sys.path.insert(0, self._folder)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and name in _OUR_PACKAGES and self._has_plain_folder(name):
            # Such a folder would lose to our package. Both are searched, the user's first.
            places = [str(Path(self._folder, name)), *(spec.submodule_search_locations or ())]
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = places
        if not (spec and spec.origin) or is_library(spec.origin):
            return spec
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SourceLoader(name, spec.origin)
            self._imported.add(name)
            self.files.add(Path(spec.origin))
        elif isinstance(spec.loader, ExtensionFileLoader):
            self._native.add(name.partition(".")[0])
        return spec

    def forget(self) -> None:
        """The next import of each of the user's modules runs it again."""
        for name in self._imported:
            if name.partition(".")[0] not in self._native:
                package, _, attribute = name.rpartition(".")
                if sys.modules.pop(name, None) and package in sys.modules:
                    vars(sys.modules[package]).pop(attribute, None)
        self._imported.clear()
        sys.path[:] = dict.fromkeys(sys.path)  # each run of a script may add the same entry

    def _hide_shadowed(self, but: str) -> None:
        """Forget what we have imported under the names of helpers. Our code keeps its own."""
        shadowed = set()
        for name in {name.partition(".")[0] for name in sys.modules} - {but, "__main__"}:
            spec = PathFinder.find_spec(name, [self._folder])
            if (spec and spec.origin and not is_library(spec.origin)) or (
                name in _OUR_PACKAGES and self._has_plain_folder(name)
            ):
                shadowed.add(name)
        for name in list(sys.modules):
            if name.partition(".")[0] in shadowed:
                del sys.modules[name]

    def _has_plain_folder(self, name: str) -> bool:
        """Whether there is a package of this name beside the script, with no __init__.py."""
        spec = PathFinder.find_spec(name, [self._folder])
        return bool(spec and not spec.origin and not is_library(str(Path(self._folder, name))))
