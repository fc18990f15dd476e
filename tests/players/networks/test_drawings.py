from xml.etree import ElementTree

import pytest
from hypothesis import given

from players.networks.description import GraphEdge, GraphNode, NetworkGraph
from players.networks.drawings import to_dot, to_svg
from tests.brains import dqn_save, neat_save, networks

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = '"]; <b>&\\N'


@given(networks())
def test_an_svg_has_every_node_and_edge_inside_its_frame(network):
    svg = ElementTree.fromstring(to_svg(network, "title"))
    circles = list(svg.iter(f"{SVG}circle"))
    assert len({(circle.get("cx"), circle.get("cy")) for circle in circles}) == len(network.nodes)
    assert len(svg.find(f"{SVG}g")) == len(network.edges)
    for circle in circles:
        assert 0 < float(circle.get("cx")) < float(svg.get("width"))
        assert 0 < float(circle.get("cy")) < float(svg.get("height"))


def test_dot_shows_sign_and_state_without_colour():
    lines = to_dot(neat_save().brain(), "title").splitlines()
    for edge, style in (
        ('"7" -> "1"', "solid"),
        ('"7" -> "0"', "dashed"),
        ('"-6" -> "7"', "dotted"),
    ):
        assert f'style="{style}"' in next(line for line in lines if edge in line)


def test_names_stay_text():
    network = NetworkGraph(
        [GraphNode(-1, "input", AWKWARD), GraphNode(0, "output", "out")], [GraphEdge(-1, 0, 1)]
    )
    svg = ElementTree.fromstring(to_svg(network, AWKWARD))
    assert [text.text for text in svg.iter(f"{SVG}text")].count(AWKWARD) == 2
    assert r'label="\"]; <b>&amp;\\N"' in to_dot(network, "title")


@pytest.mark.parametrize("draw", [to_svg, to_dot])
def test_a_huge_network_is_cut_down_to_the_strongest_edges_of_each_layer(draw):
    network = dqn_save("window", hidden=(256, 128)).brain()
    strongest = max(network.edges, key=lambda edge: abs(edge.weight))
    picture = draw(network, "big")
    assert f"big: the 300 strongest of {len(network.edges):,} edges" in picture
    assert picture.count(": weight ") == 300 and f"weight {strongest.weight:g}" in picture
    assert " to ahead: weight" in picture
