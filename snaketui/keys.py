"""Keys. Each is declared once, and the footer, help, palette and messages all read it from there.

An id is `screen.name`, or `app.name` for a key that works everywhere.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby

from textual.binding import Binding, BindingType
from textual.keys import format_key

from snaketui.wording import uncapitalised

DECLARED: dict[str, Binding] = {}  # by id
HEADINGS: dict[str, str] = {}  # the section of the help that each id is in

_NAMES = {"enter": "Enter", "backspace": "Backspace", "pageup": "PgUp", "pagedown": "PgDn"}
_LIST_KEYS = {
    *("up", "down", "left", "right", "h", "j", "k", "l"),
    *("pageup", "pagedown", "home", "end", "tab", "shift+tab", "enter"),
}


def key(
    id: str, keys: str, action: str, meaning: str, label: str = "", priority: bool = False
) -> Binding:
    """`meaning` is for the help and the palette, and the shorter `label` for the footer.

    Neighbours with one label are shown together, as in `+ - speed`.
    """
    group = Binding.Group(label) if label else None
    return Binding(keys, action, label, priority=priority, tooltip=meaning, id=id, group=group)


def section(heading: str, *bindings: Binding) -> list[BindingType]:
    """Declare keys under a heading of the help. The result is for `BINDINGS`."""
    for binding in bindings:
        if not binding.id or binding.id in DECLARED:
            raise ValueError(f"The key for {binding.action} needs an id of its own.")
        DECLARED[binding.id], HEADINGS[binding.id] = binding, heading
    return list(bindings)


def scope_of(id: str) -> str:
    return id.partition(".")[0]


def keys_of(id: str, keymap: Mapping[str, str]) -> list[str]:
    return keymap.get(id, DECLARED[id].key).split(",")


@cache
def spelled(key: str) -> str:
    """Textual's name for a key, as it is written on a keyboard: `Ctrl+S`, `Space`, `?`."""
    *modifiers, last = key.split("+")
    name = _NAMES.get(last) or format_key(last)
    if name.islower() and (modifiers or len(name) > 1):
        name = name.capitalize()
    return "+".join([*map(str.capitalize, modifiers), name])


def spellings(id: str, keymap: Mapping[str, str]) -> list[str]:
    """All of an id's keys, but for capitals that are there only for Caps Lock."""
    keys = keys_of(id, keymap)
    return [spelled(key) for key in keys if not (key.isupper() and key.lower() in keys)]


def grouped(ids: Iterable[str]) -> list[list[str]]:
    """Runs of neighbours that share a label."""
    runs = groupby(ids, lambda id: (HEADINGS[id], DECLARED[id].description or id))
    return [list(run) for _, run in runs]


@cache
def ids_like(id: str) -> list[str]:
    """The group that it is in."""
    return next(group for group in grouped(DECLARED) if id in group)


def ids_of(scope: str) -> list[str]:
    return [id for id in DECLARED if scope_of(id) == scope]


def help_row(ids: list[str], keymap: Mapping[str, str]) -> tuple[str, str]:
    """The keys and meaning of a group: `↑←↓→  wasd` and `Steer up, left, down, right`."""
    each = [spellings(id, keymap) for id in ids]
    sets = list(zip(*each, strict=False))
    tight = len(ids) > 2 and len(sets) > 1 and all(len(key) == 1 for keys in sets for key in keys)
    first, *rest = (DECLARED[id].tooltip for id in ids)
    stem = first[: first.rfind(" ") + 1]
    if stem and all(meaning.startswith(stem) for meaning in rest):
        meaning = ", ".join([first, *(meaning.removeprefix(stem) for meaning in rest)])
    else:
        meaning = "; ".join([first, *map(uncapitalised, rest)])
    return "  ".join(("" if tight else " ").join(keys) for keys in sets), meaning


def clash(id: str, keymap: Mapping[str, str]) -> str | None:
    """Why `id` cannot have the keys that `keymap` gives it, if it cannot."""
    own = keys_of(id, {})
    for key in keys_of(id, keymap):
        if key in _LIST_KEYS and key not in own and scope_of(id) != "game":
            return f"{spelled(key)} is needed to move through lists and forms."
        for other in DECLARED:
            together = scope_of(id) == scope_of(other) or "app" in (scope_of(id), scope_of(other))
            as_declared = key in own and key in keys_of(other, {})
            if other != id and together and key in keys_of(other, keymap) and not as_declared:
                meaning = uncapitalised(DECLARED[other].tooltip)
                return f"{spelled(key)} is taken, under {HEADINGS[other]}: {meaning}."
    return None
