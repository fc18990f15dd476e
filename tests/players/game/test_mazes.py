import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.game import maze_folders
from players.game.board import block_corner
from players.game.maze_file import read_maze
from players.game.maze_folders import find_maze, listed_mazes
from players.game.setup import RULES, Setup
from players.system.errors import InputError

ROWS = ["##########", "#        #", "#  ##    #", "#  ## @  #", "#        #", "##########"]
PILLAR = (8, 4, ((2, 1), (3, 1), (2, 2), (3, 2)), (5, 2))


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "mine.txt").write_bytes(text.encode())
        return read_maze(tmp_path / "mine.txt")

    return read_text


def layout(maze):
    return maze.width, maze.height, maze.walls, maze.start


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROWS),
        "\ufeff" + "\r\n".join(ROWS) + "\r\n",
        "\r".join(ROWS),
        "\n \n" + "".join(f"    {row}  \n" for row in ROWS) + "  \n\n",
        "".join(f"\t{row}\n" for row in ROWS),
        "\n".join(ROWS).replace(" ", "."),
        "\n".join(["; a note", "# another", "author = me", " Start ", *ROWS, "END", "more"]),
        "\n".join(["author = me", "", *ROWS]),
        "  ........\n  ..##\n  ..##.@\n  .",
        "        \n  ##\n  ## @\n ",
        "start\n        \n  ##\n  ## @\n \nend",
    ],
)
def test_a_maze_reads_the_same_however_it_was_typed(read, text):
    assert layout(read(text)) == PILLAR


def test_a_maze_is_named_by_its_header_or_else_its_file(read):
    named = read("\n".join(["name = Four pillars", "comment=Easy", "start", *ROWS, "end"]))
    assert (named.name, named.comment, read("\n".join(ROWS)).name) == (
        "Four pillars",
        "Easy",
        "mine",
    )


def test_a_ring_with_a_gap_is_part_of_the_board(read):
    maze = read("  ## ##\n  #   #\n  # @ #\n  #####")
    assert (maze.width, maze.height, len(maze.walls), maze.start) == (5, 4, 13, (2, 2))


def test_with_no_mark_the_start_is_the_floor_nearest_the_middle(read):
    assert read(".....\n" * 5).start == (2, 2)
    assert read(".....\n.###.\n.##..\n.###.\n.....").start == (3, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no picture"),
        ("@...\n....\n..@.\n....", "line 3: this is a second @"),
        ("@...\n.\t..\n....\n....", "line 2: a tab"),
        ("name = x\nstart\n....", "line 2: `start` has no `end`"),
        ("....\nend", "line 2: `end` has no `start`"),
        ("....\n" * 4 + "name = x", "line 5: this is no row"),
        ("\n#####\n#   #\n#####", "line 3: the maze is only 3x1"),
        ("....\n" + "." * 101 + "\n....\n....", "line 2: the maze is 101 wide"),
        ("....\n" * 101, "line 101: the maze is 101 high"),
        ("######\n" * 6, "all wall"),
        ("\n".join(["# My maze", *ROWS]), "line 1: this is no row"),
        ("\n".join([*ROWS, "", "by Zoë"]), f"line {len(ROWS) + 2}: this is no row"),
        ("\n".join(ROWS).replace("#", "█"), "Only # is a wall, and █ is floor"),
        ("\n" * 5000, "line 2001: the file is far too large"),
    ],
)
def test_a_faulty_maze_is_refused_with_the_line_and_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@given(st.lists(st.text("# .@\t", max_size=8) | st.sampled_from(["start", "end", "name=x"])))
def test_any_text_is_a_playable_maze_or_a_clear_error(read, lines):
    try:
        setup = Setup.in_maze(read("\n".join(lines)))
    except InputError:
        return
    assert setup.top_score >= 1


def test_every_shipped_maze_is_listed_suits_both_rules_and_has_no_sealed_pocket():
    shipped = [each for each in listed_mazes() if each.origin == "shipped"]
    assert {each.path for each in shipped} == set(shipped[0].path.parent.iterdir())
    setups = [Setup().changed(rules, maze=each.name) for each in shipped for rules in RULES]
    for setup in setups:
        assert setup.floor_count == setup.width * setup.height - len(setup.walls)
    assert sum(block_corner(setup.board) is not None for setup in setups) == 7 * len(RULES)


def test_the_users_mazes_and_nsnakes_are_found_by_name(home, tmp_path, monkeypatch):
    monkeypatch.setattr(maze_folders, "_NSNAKE_FOLDERS", [str(tmp_path)])
    (home / "mazes").mkdir(parents=True)
    for path in (home / "mazes/mine.txt", home / "mazes/pond.txt", tmp_path / "retro.nsnake"):
        path.write_text("\n".join(ROWS))
    others = [(each.name, each.origin) for each in listed_mazes() if each.origin != "shipped"]
    assert others == [("mine", "yours"), ("pond.txt", "yours"), ("retro", "nsnake")]
    assert (
        {layout(find_maze(name)) for name, _ in others} == {PILLAR} != {layout(find_maze("pond"))}
    )
    with pytest.raises(InputError, match="Did you mean pillars"):
        find_maze("pilars")


def test_options_combine_and_a_maze_sets_the_size():
    pond = Setup().changed(maze="pond", wrap=True)
    assert (str(pond), Setup().changed(**pond.options)) == ("classic pond 16x12 wrapping", pond)
    assert str(pond.changed(rules="rabbit", wrap=False)) == "rabbit pond 16x12"
    assert pond.changed(size="9x9") == Setup("classic", 9, 9, wrap=True)
    assert pond.changed(maze="none", wrap=False) == Setup()
    with pytest.raises(InputError, match="pond is 16x12, not 9x9"):
        Setup().changed(size="9x9", maze="pond")
