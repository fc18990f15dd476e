"""`snaketui players` and `snaketui mazes`."""

from snaketui.cli.options import Json
from snaketui.cli.output import print_json, print_table, say


def players(json: Json = False) -> None:
    """List the players, and how each plays."""
    from players.learned.kinds import IMPORTED, KINDS
    from players.learned.storage import SHIPPED
    from players.roster.built_in import BUILT_IN
    from players.system.home import saves_folder
    from snaketui.library.catalogue import details, entries_in

    rows = [(player.name, "scripted", player.summary) for player in BUILT_IN.values()]
    for entry in (*entries_in(SHIPPED), *entries_in(saves_folder())):
        found = details(entry)
        if found.kind in (*KINDS, IMPORTED, "damaged"):
            rows.append((entry.name, found.kind, found.summary))
    if json:
        print_json([dict(zip(("name", "kind", "description"), row, strict=True)) for row in rows])
    else:
        print_table(("Player", "Kind", "How it plays"), rows, words=3)


def mazes(json: Json = False) -> None:
    """List the mazes that --maze knows by name."""
    from players.game.maze_file import read_maze
    from players.game.maze_folders import listed_mazes
    from players.system.files import FileError
    from players.system.home import mazes_folder

    rows = []
    for name, origin, path in listed_mazes():
        try:
            maze = read_maze(path)
            rows.append((name, origin, f"{maze.width}x{maze.height}", maze.comment))
        except FileError as error:
            rows.append((name, origin, "", f"Cannot be opened: {error.reason}"))
    if json:
        keys = ("name", "origin", "size", "description")
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    else:
        print_table(("Maze", "From", "Size", ""), rows, words=4)
        say(f"Your own mazes go in {mazes_folder()}")
