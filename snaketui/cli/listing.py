"""`snaketui players`."""

from snaketui.cli.options import Json
from snaketui.cli.output import print_json, print_table


def players(json: Json = False) -> None:
    """List the players, and how each plays."""
    from players.learned.kinds import KINDS
    from players.learned.storage import SHIPPED
    from players.roster.built_in import BUILT_IN
    from players.system.home import saves_folder
    from snaketui.library.catalogue import details, entries_in

    rows = [(player.name, "scripted", player.summary) for player in BUILT_IN.values()]
    for entry in (*entries_in(SHIPPED), *entries_in(saves_folder())):
        found = details(entry)
        if found.kind in (*KINDS, "damaged"):
            rows.append((entry.name, found.kind, found.summary))
    if json:
        print_json([dict(zip(("name", "kind", "description"), row, strict=True)) for row in rows])
    else:
        print_table(("Player", "Kind", "How it plays"), rows, words=3)
