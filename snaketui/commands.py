"""What the command palette finds: the screen's actions, the players, and the saves."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from players.roster.built_in import BUILT_IN
from players.roster.contender import Contender
from players.system.errors import InputError
from players.system.home import replays_folder
from snaketui.keys import DECLARED, scope_of
from snaketui.library.catalogue import all_entries
from snaketui.shell import Shell
from snaketui.wording import printable


class PaletteEntry(NamedTuple):
    title: str
    note: str
    run: Callable[[], object]


class ListedCommands(Provider):
    """Searches the titles of `entries`, which are listed once each time that the palette opens."""

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    def entries(self) -> Iterator[PaletteEntry]:
        raise NotImplementedError

    async def startup(self) -> None:
        self._entries = list(self.entries())

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for entry in self._entries:
            if score := matcher.match(entry.title):
                yield Hit(score, _shown(entry), entry.run, entry.title)


class ActionCommands(ListedCommands):
    def entries(self) -> Iterator[PaletteEntry]:
        active = {each.binding.id: each for each in self.screen.active_bindings.values()}
        for id in sorted(DECLARED, key=lambda id: scope_of(id) == "app"):
            if id in active and id != "app.palette" and not id.startswith("game.steer"):
                run = partial(self.app.run_action, DECLARED[id].action, active[id].node)
                yield PaletteEntry(DECLARED[id].tooltip, self.shell.key_name(id), run)
        yield PaletteEntry("Choose a theme", self.app.theme, self.app.search_themes)

    async def discover(self) -> Hits:
        for entry in self._entries:
            yield DiscoveryHit(_shown(entry), entry.run, entry.title)


class PlayerCommands(ListedCommands):
    def entries(self) -> Iterator[PaletteEntry]:
        for name, player in BUILT_IN.items():
            watch = partial(self._watch, partial(Contender.built_in, name))
            yield PaletteEntry(f"Watch {name}", player.summary, watch)
        for entry in all_entries():
            name, open_it = printable(entry.name), partial(self.shell.open_file, entry.path)
            if entry.path.parent == replays_folder():
                yield PaletteEntry(f"Play back {name}", "replay", open_it)
            else:
                kind = "champion" if entry.shipped else "your save"
                yield PaletteEntry(f"Watch {name}", kind, partial(self._watch, entry.contender))
                yield PaletteEntry(f"Look inside {name}", kind, open_it)

    def _watch(self, find: Callable[[], Contender]) -> None:
        try:
            self.shell.put_on(find())
        except InputError as error:
            self.shell.complain(str(error))


def _shown(entry: PaletteEntry) -> Content:
    """Not by `Matcher.highlight`, which would read a file's name as markup."""
    return Content.assemble(entry.title, "  ", (entry.note, "not bold $muted"))
