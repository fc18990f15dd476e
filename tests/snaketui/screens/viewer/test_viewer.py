import re
from contextlib import asynccontextmanager
from functools import partial
from itertools import pairwise

import pytest
from msgspec import structs

from players.learned.kinds import player_of, trainer_for
from players.learned.planning import make_plan
from players.networks.description import GraphEdge, GraphNode, NetworkGraph, Specimen
from players.networks.folding import Folding
from players.networks.wiring import Spot
from players.playback.timeline import Timeline
from players.roster.opening import open_brain
from snaketui.app import SnakeApp
from snaketui.library.facts import takeover
from snaketui.screens.viewer.screen import ViewerScreen
from tests.brains import FIXTURES, SHIPPED, dqn_save, neat_save, qtable_save, shipped, tangle
from tests.snaketui.driving import click_on, on, paused_at, running, text_of, until
from tests.support import trained

SMALL, LARGE = (80, 24), (200, 60)


def app_on(subject, name="mine", theme="dark", timeline=None):
    """`subject` is a save, or a network that has none."""
    brain, save = (
        (subject, None) if isinstance(subject, NetworkGraph) else (subject.brain(), subject)
    )

    def opening(app):
        app.theme = theme
        app.push_screen(ViewerScreen(name, brain, save, timeline))

    app = SnakeApp(opening)
    app.watched, app.complaints = [], []
    app.put_on, app.complain = app.watched.append, app.complaints.append
    return app


class Viewer:
    def __init__(self, pilot):
        self.pilot, self.app, self.pane = pilot, pilot.app, pilot.app.screen.pane

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    def read(self, *panels):
        """What the panels show, or else the whole screen, without wires or runs of spaces."""
        lines = [
            panel.render_line(y).text
            for panel in panels or self.app.screen.query("Panel, ItemList, NetworkPicture")
            if panel.region
            for y in range(panel.size.height)
        ]
        return " ".join(re.sub("[─━┄│┃]", " ", " ".join(lines)).split())

    async def studied(self):
        await until(self.pilot, lambda: self.pane.subject.study)

    @property
    def selected(self):
        return self.pane.subject.wiring.nodes[self.pane.picture.selected.node].name

    def offset_of(self, node_id):
        picture = self.pane.picture
        cell = picture.cell_of(Spot(self.pane.subject.wiring.position[node_id]))
        return picture.content_region.offset + cell - picture.corner


@asynccontextmanager
async def viewing(subject, size=SMALL, **options):
    async with app_on(subject, **options).run_test(size=size) as pilot:
        await pilot.pause()
        yield Viewer(pilot)


def edges_on_wires(head, *rows):
    targets = {word.start(): word[0] for word in re.finditer(r"\S+", head)}
    for row in rows:
        if source := re.search(r"(\S+) [●○◆◇]", row):
            for mark in re.finditer(r"([+-])\d\.\d", row):
                yield source[1], mark[1], targets[min(targets, key=lambda x: abs(x - mark.start()))]


def edges_in_formulas(*rows):
    for target, terms in pairwise(re.split(r"(\S+) [◆◇■]", " ".join(rows))):
        for sign, source in re.findall(r"([+-])\d\.\d+ (\S+)", terms):
            yield source, sign, target


@pytest.mark.parametrize("name", sorted(path.stem for path in SHIPPED.glob("neat*.json")))
async def test_every_edge_and_its_sign_can_be_read_off_the_screen(name):
    save = shipped(name)
    async with viewing(save, (100, 30)) as viewer:
        picture = viewer.pane.picture
        rows = [picture.render_line(y).text for y in range(picture.size.height)]
    read = (edges_on_wires if picture.NAME == "wires" else edges_in_formulas)(*rows)
    network = Folding(save.brain()).network
    names = {node.id: node.name for node in network.nodes}
    edges = [
        (names[e.source], "+-"[e.weight < 0], names[e.target]) for e in network.edges if e.enabled
    ]
    assert sorted(read) == sorted(edges)
    assert 3 * len(edges) == sum(edge.enabled for edge in save.brain().edges)


async def test_a_formula_s_terms_are_chosen_by_arrows_and_mouse_and_switched_off():
    async with viewing(neat_save(), (120, 40)) as viewer:
        await viewer.press("v", "/", *"h7", "enter", "right", "right")
        assert "h7 ◆ tanh of +1.50 ahead.tail -0.75 length" in viewer.read()
        assert "length → h7" in viewer.pane.picture.border_title
        await viewer.press("space")
        assert "ahead.tail ⊘ length" in viewer.read()
        await click_on(viewer.pilot, "ahead.tail")
        assert viewer.selected == "ahead.tail"


async def test_a_shared_network_shows_once_until_it_is_unfolded():
    async with viewing(shipped("neat-open"), (120, 40)) as viewer:
        assert "ahead.tail" not in viewer.read(viewer.pane.picture)
        await viewer.press("down", "down", "u")
        assert viewer.selected == "ahead.tail"
        assert {*shipped("neat-open").sense_set.names, "right.h5"} <= set(viewer.read().split())


async def test_edges_are_ranked_by_their_effect_on_real_moves():
    async with viewing(shipped("neat-open"), (120, 40)) as viewer:
        await viewer.studied()
        ranked = re.findall(r"(\w+→\w+) \S+ ([\d.]+)%", viewer.read(viewer.pane.details))
        shares = [float(share) for _, share in ranked]
        assert shares == sorted(shares, reverse=True) and shares[0] > 2
        assert ("length→rating", "0") in ranked


async def test_a_node_lists_its_genes_its_range_and_where_it_is_highest():
    async with viewing(neat_save(), (120, 40)) as viewer:
        await viewer.studied()
        await viewer.press("/", *"h7", "enter")
        details = viewer.read(viewer.pane.details)
        assert "bias +0.25 activation tanh" in details and "Highest in these" in details
        assert re.search(r"✓ ahead.tail \+1.50 \S+ ✓ length -0.75 \S+ × ahead.room", details)


async def test_the_arrows_follow_a_wire_and_enter_follows_an_edge():
    async with viewing(neat_save(), (80, 30)) as viewer:
        await viewer.press("/", *"length", "enter", "right")
        assert "length → h7 -0.75 · innovation id 12" in viewer.pane.picture.border_title
        await viewer.press("down", "enter", "down", "enter")
        assert viewer.selected == "length"
        await viewer.press("escape")
        assert viewer.pane.picture.has_focus
        await viewer.press("escape", "escape")
        assert not isinstance(viewer.app.screen, ViewerScreen)


async def test_the_mouse_previews_and_a_click_selects():
    async with viewing(neat_save(), (120, 40)) as viewer:
        place = viewer.offset_of(7)
        await viewer.pilot.hover(offset=place)
        await until(viewer.pilot, "activation")
        assert viewer.pane.picture.selected is None
        await viewer.pilot.click(offset=place)
        assert viewer.selected == "h7"


async def test_a_paused_game_steps_on_and_switching_off_changes_the_move_and_the_score():
    save = shipped("neat-open")
    timeline = Timeline(save.setup, 1, "mine", player_of(save))
    async with viewing(save, (100, 30), timeline=timeline) as viewer:
        await viewer.press("greater_than_sign", "full_stop", "full_stop", "comma")
        assert timeline.position == 26 and "move 26" in text_of(viewer.pilot)
        subject, thought = viewer.pane.subject, timeline.explain().thought
        assert subject.values[subject.wiring.outputs[0]].tolist() == list(thought.outputs)
        await viewer.press("/", *"nearer", "enter", "space")
        for _ in range(40):
            if subject.move != subject.thought.move:
                break
            await viewer.press("full_stop")
        assert re.search(r"off: nearer +this move \w+ → \w+", text_of(viewer.pilot))
        await until(viewer.pilot, "mean score")
        await viewer.press("r")
        assert subject.move == subject.thought.move and "off:" not in text_of(viewer.pilot)


async def test_a_key_opens_the_viewer_on_a_watched_move_and_the_game_follows_it():
    async with running(on("neat-open")) as pilot:
        director = await paused_at(pilot, 160)
        await pilot.press("i")
        await until(pilot, "move 160")
        await pilot.press("comma", "escape")
        assert director.session.timeline.position == 159 and not director.session.running


async def test_a_table_follows_a_paused_game():
    save = shipped("qtable")
    timeline = Timeline(save.setup, 1, "mine", player_of(save))
    async with viewing(save, timeline=timeline) as viewer:
        await viewer.press("greater_than_sign")
        assert str(viewer.pane.states.item) == timeline.explain().facts["state"]


async def test_a_dqn_opens_on_its_layers_with_idle_units_last():
    save = dqn_save(hidden=32)
    async with viewing(save, (100, 70)) as viewer:
        await viewer.studied()
        rows = text_of(viewer.pilot).splitlines()
        idle = ["idle" in row for row in rows if re.match(r" h\d+ ", row)]
        assert "8 inputs" in rows[2] and idle == sorted(idle) and not idle[0] and idle[-1]


async def test_search_goes_through_matches_and_its_letters_are_only_text():
    async with viewing(neat_save(), name="[bold]\x1b[2J") as viewer:
        assert "[bold]\\x1b[2J" in viewer.read()
        await viewer.press("/", *"tail", "enter", "n")
        assert viewer.selected == "ahead.tail"
        await viewer.press("escape", "/", *"#12")
        assert viewer.selected == "h7"
        await viewer.press(*"qb[", "escape")
        assert viewer.pane.picture.has_focus
        assert not viewer.app.watched


async def test_x_hides_disabled_and_unused_genes():
    async with viewing(neat_save(), (120, 40)) as viewer:
        await viewer.press("/", *"h7", "enter", "x")
        assert viewer.selected == "h7"
        assert "h9" not in viewer.read()
        assert "ahead.room" not in viewer.read(viewer.pane.details)
        await viewer.press("x")
        assert "h9" in viewer.read()


async def test_stepping_through_champions_marks_changes_and_any_can_be_watched():
    save = neat_save()
    async with viewing(save, (100, 40)) as viewer:
        await viewer.press("comma", "b")
        assert "generation 4 score 20.0 ★ gained 1 node, 2 edges" in viewer.read()
        assert viewer.app.watched[0].name == "mine (generation 4)"
        assert viewer.app.watched[0].save.champion == save.earlier[1]
        await viewer.press("full_stop")
        assert "h7 ★" in viewer.read() and "h5 ✖" in viewer.read()
        await viewer.press("g", "b")
        assert "h5" not in viewer.read()
        assert viewer.app.watched[1].save.champion == save.champion


async def test_a_shared_network_marks_the_nodes_that_it_lost_in_each_picture():
    async with viewing(shipped("neat-rays"), (100, 60)) as viewer:
        while not viewer.pane.subject.growth.lost_nodes:
            await viewer.press("comma")
        for key in "vuvv":
            await viewer.press(key)
            if viewer.pane.picture.NAME != "weights":
                assert re.search(r"h\d+ ✖", viewer.read(viewer.pane.picture))


async def test_a_champion_with_a_lower_score_says_why_it_took_over():
    save = neat_save()
    save = structs.replace(save, champion=structs.replace(save.champion, score=18.5))
    async with viewing(save, (100, 30)) as viewer:
        await viewer.press("full_stop")
        assert "It scores 1.5 less, but is fitter" in viewer.read()


def test_among_equal_scores_it_says_what_did_improve():
    before = Specimen("a", 1, 99, wins=0.97, moves_to_win=1278)
    assert "in 1,264 moves, not 1,278" in takeover(
        before, structs.replace(before, moves_to_win=1264)
    )
    assert "99.0% of games, not 97.0%" in takeover(before, structs.replace(before, wins=0.99))


async def test_a_checkpoint_lists_its_species_and_their_genomes_can_be_watched():
    save = neat_save(checkpoint=True)
    family = save.families()[-1]
    async with viewing(save) as viewer:
        await viewer.press("s", "end", "b")
        assert f"Species {family.id} ({len(family.members)})" in viewer.read()
        assert viewer.app.watched[0].save == save.only(family.members[-1])
        await viewer.press("escape", "right_square_bracket", "b")
        assert viewer.app.watched[1].save == save.only(save.families()[0].members[0])


async def test_a_large_network_zooms_and_keeps_the_selection_in_view():
    async with viewing(tangle(200)) as viewer:
        await viewer.press("/", *"h150", "enter", *"+++++++")
        picture = viewer.pane.picture
        assert picture.extent().width > 2 * picture.size.width
        for key in ("down", "left", "left"):
            assert picture.cell_of(picture.selected) in picture.size.region + picture.corner
            await viewer.press(key)
        before = picture.corner
        await viewer.press("shift+right")
        assert picture.corner.x > before.x
        await viewer.press("home")
        assert picture.corner == (0, 0)


async def test_the_cursor_of_a_heat_map_names_the_weight():
    save = dqn_save()
    network = save.brain()
    ids = {node.name: node.id for node in network.nodes}
    (edge,) = [
        e for e in network.edges if (e.source, e.target) == (ids["left.tail"], ids["left.h2"])
    ]
    async with viewing(save) as viewer:
        await viewer.press("v", "down", "down", "right")
        assert f"tail → h2 {edge.weight:+.4g}" in viewer.pane.picture.border_title
        await viewer.press("v")
        assert viewer.selected == "h2"


async def test_a_network_that_sees_opens_on_boards_and_steps_through_its_champions():
    trainer = trained(trainer_for(make_plan("ppo", {"hidden": "8+8"})), 600_000)
    save = trainer.save(600_000, checkpoint=False)
    async with viewing(save, (100, 30)) as viewer:
        assert "a board for body, one for fruit" in text_of(viewer.pilot)
        await viewer.studied()
        await viewer.press("down", "space")
        await until(viewer.pilot, "mean score")
        await viewer.press("comma")
        assert viewer.pane.save.champion == save.earlier[-1] and not viewer.pane.subject.off


async def test_a_table_lists_states_in_words_and_search_narrows_them():
    async with viewing(qtable_save()) as viewer:
        assert "left right left down -8.00 ▸+4.00 -7.00" in viewer.read()
        await viewer.press("/", *"danger a, fruit l", "enter")
        assert len(viewer.pane.states.items) == 1
        assert "danger ahead, facing up, fruit left" in viewer.read()
        await viewer.press("escape")
        assert len(viewer.pane.states.items) == 4


async def test_a_foreign_network_says_why_it_cannot_play():
    async with viewing(open_brain(FIXTURES / "recurrent.json").brain) as viewer:
        assert "◆↺" in viewer.read()
        await viewer.press("b")
        assert "To play, it needs: snaketui import" in viewer.app.complaints[0]
        assert not viewer.app.watched


@pytest.mark.parametrize("weights", [(), (-1e308,)])
async def test_a_bare_or_extreme_network_takes_every_key_at_any_size(weights):
    nodes = [GraphNode(-1, "input", "in -1"), GraphNode(0, "output", "out 0", bias=1e308)]
    async with viewing(
        NetworkGraph(nodes, [GraphEdge(-1, 0, weight) for weight in weights])
    ) as viewer:
        await viewer.press("up", "l", "enter", "enter", "escape", *"vhjvhj+x,]gn")
        await viewer.pilot.resize_terminal(12, 4)
        await viewer.press("v", "-", "k")
        await viewer.pilot.resize_terminal(*SMALL)
        await viewer.press("home")
        assert "out 0" in viewer.read()


@pytest.mark.parametrize(
    ("save", "keys", "size", "theme"),
    [
        pytest.param(partial(shipped, "neat-open"), ["down"] * 3, SMALL, "dark", id="node"),
        pytest.param(neat_save, ["full_stop"], LARGE, "light", id="growth"),
        pytest.param(dqn_save, ["v", "down", "right"], SMALL, "light", id="heat"),
        pytest.param(qtable_save, ["down"], SMALL, "dark", id="states"),
    ],
)
def test_looks(snap_compare, save, keys, size, theme):
    async def arrange(pilot):
        await pilot.pause()
        await pilot.press(*keys)
        if save is not qtable_save:
            await Viewer(pilot).studied()

    assert snap_compare(app_on(save(), theme=theme), run_before=arrange, terminal_size=size)
