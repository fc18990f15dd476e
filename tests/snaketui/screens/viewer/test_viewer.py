import re
from contextlib import asynccontextmanager

import pytest

from players.networks.description import GraphEdge, GraphNode, NetworkGraph
from players.roster.opening import open_brain
from snaketui.app import SnakeApp
from snaketui.screens.viewer.screen import ViewerScreen
from snaketui.screens.viewer.subject import Spot
from tests.brains import FIXTURES, LANES, dqn_save, neat_save, qtable_save, tangle

SMALL, LARGE = (80, 24), (200, 60)


def app_on(subject, name="mine", theme="dark"):
    """`subject` is a save, or a network that has none."""
    brain, save = (
        (subject, None) if isinstance(subject, NetworkGraph) else (subject.brain(), subject)
    )

    def opening(app):
        app.theme = theme
        app.push_screen(ViewerScreen(name, brain, save))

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
        """What the panels show, or else the whole screen, without curves or runs of spaces."""
        lines = [
            panel.render_line(y).text
            for panel in panels or self.app.screen.query("Panel, ItemList")
            if panel.display
            for y in range(panel.size.height)
        ]
        return " ".join(re.sub("[\u2800-\u28ff]", " ", " ".join(lines)).split())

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


async def test_eighteen_inputs_and_the_legend_fit_the_smallest_screen():
    async with viewing(neat_save()) as viewer:
        words = viewer.read().split()
        assert {*LANES.names, "left", "ahead", "right", "◆h7", "◇h9"} <= set(words)
        assert {"input", "hidden", "output", "unused", "positive", "negative"} <= set(words)


async def test_moving_to_a_node_lists_its_genes_and_dims_the_rest():
    async with viewing(neat_save()) as viewer:
        await viewer.press("down", "right")
        assert viewer.selected == "h7"
        details = viewer.read(viewer.pane.details)
        assert "bias +0.25 activation tanh" in details
        assert "✓ ahead.tail +1.50 11 ✓ length -0.75 12 × ahead.room +0.50 15" in details
        assert "✓ ahead +3.00 13 ✓ left -1.25 14" in details
        picture = viewer.pane.picture
        lines = picture.draw(*picture.size)
        styles = {word: s.style for line in lines for s in line for word in s.text.split()}
        assert styles["ahead.tail"] == styles["length"] != styles["hunger"]


async def test_enter_follows_an_edge_and_escape_steps_back_out():
    async with viewing(neat_save()) as viewer:
        await viewer.press("down", "right", "enter", "down", "enter")
        assert viewer.selected == "length"
        assert "the snake's length" in viewer.read(viewer.pane.details)
        await viewer.press("escape")
        assert viewer.pane.picture.has_focus
        await viewer.press("escape")
        assert not isinstance(viewer.app.screen, ViewerScreen)


async def test_the_mouse_previews_without_moving_the_picture_and_a_click_selects():
    async with viewing(neat_save()) as viewer:
        place = viewer.offset_of(7)
        await viewer.pilot.hover(offset=place)
        await viewer.pilot.pause()
        assert "activation tanh" in viewer.read()
        assert viewer.offset_of(7) == place
        await viewer.pilot.hover(offset=(place.x + 9, 3))
        await viewer.pilot.pause()
        assert "activation" not in viewer.read()
        await viewer.pilot.click(offset=place)
        assert viewer.selected == "h7"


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
    async with viewing(neat_save()) as viewer:
        await viewer.press("down", "right", "x")
        assert viewer.selected == "h7"
        assert "h9" not in viewer.read()
        assert "ahead.room" not in viewer.read(viewer.pane.details)
        await viewer.press("x")
        assert "h9" in viewer.read()


async def test_stepping_through_champions_marks_changes_and_any_can_be_watched():
    save = neat_save()
    async with viewing(save) as viewer:
        await viewer.press("comma", "b")
        assert "generation 4 score 20 ✚ 1 node 2 edges" in viewer.read()
        assert viewer.app.watched[0].name == "mine (generation 4)"
        assert viewer.app.watched[0].save.champion == save.earlier[1]
        await viewer.press("full_stop")
        assert {"✚h7", "✖h5"} <= set(viewer.read().split())
        await viewer.press("g", "b")
        assert "h5" not in viewer.read()
        assert viewer.app.watched[1].save.champion == save.champion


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
            assert f"◆{viewer.selected}" in viewer.read(picture)
            await viewer.press(key)
        before = picture.corner
        await viewer.press("shift+right")
        assert picture.corner.x > before.x
        await viewer.press("home")
        assert picture.extent() == picture.size


async def test_a_dqn_opens_on_heat_maps_whose_cursor_names_the_weight():
    save = dqn_save()
    async with viewing(save) as viewer:
        await viewer.press("down", "down", "right")
        weights = save.champion.hidden[1].weights
        assert f"left.tail → left.h2 {weights[1]:+.4g}" in viewer.pane.picture.border_title
        listed = viewer.read(viewer.pane.details).split("✓")[1:9]
        sizes = [abs(float(row.split()[1])) for row in listed]
        assert sizes == pytest.approx(sorted(map(abs, weights), reverse=True), abs=0.005)
        await viewer.press(*["down"] * 9)
        assert viewer.selected == "ahead.h2"
        await viewer.press("v")
        assert "ahead.h2" in viewer.read(viewer.pane.picture)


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
        assert {"h5↺", "◂"} <= set(viewer.read().replace("◆", "").split())
        await viewer.press("b")
        assert "cannot play" in viewer.app.complaints[0]
        assert not viewer.app.watched


@pytest.mark.parametrize("weights", [(), (-1e308,)])
async def test_a_bare_or_extreme_network_takes_every_key_at_any_size(weights):
    nodes = [GraphNode(-1, "input", "in -1"), GraphNode(0, "output", "out 0", bias=1e308)]
    async with viewing(
        NetworkGraph(nodes, [GraphEdge(-1, 0, weight) for weight in weights])
    ) as viewer:
        await viewer.press("up", "l", "enter", "enter", "escape", "v", "h", "j", *"+x,]gn")
        await viewer.pilot.resize_terminal(12, 4)
        await viewer.press("v", "-", "k")
        await viewer.pilot.resize_terminal(*SMALL)
        await viewer.press("home")
        assert "out 0" in viewer.read()


@pytest.mark.parametrize(
    ("save", "keys", "size", "theme"),
    [
        pytest.param(neat_save, ["down", "right"], SMALL, "dark", id="node"),
        pytest.param(neat_save, ["full_stop"], LARGE, "light", id="growth"),
        pytest.param(dqn_save, ["down", "right"], SMALL, "light", id="heat"),
        pytest.param(qtable_save, ["down"], SMALL, "dark", id="states"),
    ],
)
def test_looks(snap_compare, save, keys, size, theme):
    assert snap_compare(app_on(save(), theme=theme), press=keys, terminal_size=size)
