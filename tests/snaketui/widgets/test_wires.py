from hypothesis import given
from hypothesis import strategies as st

from players.networks.wiring import Spot, Wiring
from snaketui.themes import palette_for
from snaketui.widgets.canvas import Canvas
from snaketui.widgets.wire_painter import Highlights, WirePainter
from snaketui.widgets.wires import Spacing, Wires
from tests.brains import networks

spacings = st.sampled_from([Spacing(column, row) for column in (2, 5, 9, 16) for row in (1, 3)])


@given(networks(), spacings)
def test_every_edge_has_its_own_mark_which_the_mouse_finds(network, spacing):
    wires = Wires(Wiring(network))
    canvas = Canvas(*wires.size(spacing))
    WirePainter(wires, spacing, Highlights(), canvas, palette_for("dark")).paint()
    rows = ["".join(segment.text for segment in line) for line in canvas.lines()]
    for at, edge in enumerate(network.edges):
        if edge.source != edge.target:
            spot = Spot(int(wires.wiring.targets[at]), at)
            cell = wires.cell_of(spot, spacing)
            mark = rows[cell.y][cell.x - 2 * (spacing.column > 2) : cell.x + 1]
            assert ("+-"[edge.weight < 0] if edge.enabled else "×") in mark
            assert wires.spot_at(cell, cell * 0, spacing) == spot


@given(networks())
def test_the_arrows_reach_every_node_and_edge(network):
    wires = Wires(Wiring(network))
    reached = [Spot(0)]
    for spot in reached:
        steps = (wires.neighbour(spot, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        reached += set(steps) - set(reached)
    assert len(reached) == len(network.nodes) + len(network.edges)
