import pytest
from textual.app import App

from neat.network import Network as Runner
from players.explanation import Thought
from players.networks.description import Table
from players.networks.genomes import genome_of
from players.networks.probing import probe
from snaketui.widgets.live_brain import LiveBrain
from tests.brains import dqn_save, neat_save, qtable_save, shipped

SAVES = (neat_save(), dqn_save(), dqn_save("window", 64), qtable_save())


class Stage(App):
    def compose(self):
        self.live = LiveBrain()
        yield self.live

    def think(self, save, *active):
        brain = save.brain()
        inputs = [float(name in active) for name in brain.inputs]
        outputs, activations = probe(brain, [inputs])[0], {}
        if not isinstance(brain, Table):
            runner = Runner(genome_of(brain), compiled=False)
            runner.activate(inputs)
            activations = runner.node_values()
        thought = Thought(save.sense_set, inputs, outputs, activations=activations)
        self.live.show(brain, thought)

    @property
    def text(self):
        return "\n".join(self.live.render_line(y).text for y in range(self.live.size.height))


@pytest.mark.parametrize("size", [(28, 14), (45, 20), (80, 35)])
async def test_every_learner_fills_its_area(size):
    async with Stage().run_test(size=size) as pilot:
        stage = pilot.app
        for save in SAVES:
            stage.think(save, "left.nearer", "facing-up", "fruit-up")
            lines = stage.live.draw(*stage.live.size)
            assert len(lines) == stage.live.size.height
            assert max(sum(len(segment.text) for segment in line) for line in lines) <= size[0]


async def test_a_shared_network_shows_whole_in_the_smallest_side_panel():
    async with Stage().run_test(size=(28, 15)) as pilot:
        pilot.app.think(shipped("neat-open"), "right.nearer", "right.tail")
        assert "tail ○○●" in pilot.app.text and "rating ··▲" in pilot.app.text
        assert pilot.app.live.border_title == " Network "


async def test_a_table_says_its_state():
    async with Stage().run_test(size=(60, 20)) as pilot:
        pilot.app.think(qtable_save(), "facing-down", "fruit-left")
        assert "no danger, facing down, fruit left" in pilot.app.text


@pytest.mark.parametrize("size", [(1, 1), (6, 5), (16, 6)])
async def test_it_survives_a_sliver_of_room(size):
    async with Stage().run_test(size=size) as pilot:
        for save in SAVES:
            pilot.app.think(save, "left.nearer")
            assert len(pilot.app.live.draw(*size)) <= size[1]
