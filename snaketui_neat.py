"""Lets our `neat` and neat-python's be one package, wherever each is installed.

Ours has no `__init__.py` and none of their module names. Python would stop at their package, or
miss it behind an editable install's finder, so this finds theirs and adds our folder to it.

Once installed, `snaketui_neat.pth` imports this as Python starts, so it loads nothing else.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec


class NeatFinder:
    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if name != "neat":
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, None) if hasattr(finder, "find_spec") else None
            if spec and spec.origin and spec.submodule_search_locations:
                spec.submodule_search_locations = _with_ours(spec.submodule_search_locations)
                return spec
        return None


def _with_ours(folders: list[str]) -> list[str]:
    from pkgutil import extend_path

    return extend_path(folders, "neat")


sys.meta_path.insert(0, NeatFinder())
if _folders := getattr(sys.modules.get("neat"), "__path__", None):  # imported already
    sys.modules["neat"].__path__ = _with_ours(_folders)
