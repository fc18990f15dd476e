"""A network as a picture for other tools: Graphviz's DOT, or SVG."""

from xml.etree.ElementTree import Element

import numpy as np
from msgspec import structs

from players.networks.description import GraphEdge, GraphNode, NetworkGraph
from players.networks.layout import lay_out
from players.networks.wiring import Wiring
from players.system.svg import TEXT, add, new_svg, svg_text

_POSITIVE, _NEGATIVE, _IDLE = "#146fa8", "#c2530f", "#9a9a94"
_FILLS = {"input": "#e2dfd3", "hidden": "#f2c14e", "output": "#5fd38d"}
_DOT_STYLES = {_POSITIVE: "solid", _NEGATIVE: "dashed", _IDLE: "dotted"}
_SVG_DASHES = {_POSITIVE: "none", _NEGATIVE: "7 3", _IDLE: "1 4"}
_KEY = {_POSITIVE: "positive", _NEGATIVE: "negative", _IDLE: "disabled"}

_MOST_EDGES, _EDGES_IF_MORE = 20_000, 300

# Sizes in an SVG, in pixels.
_ROW, _COLUMN, _RADIUS, _LETTER, _MARGIN, _BAND, _ARCH = 28, 130, 8, 8, 24, 50, 60
_LEAST_SPAN, _LEAST_HEIGHT = 640, 240

_Place = tuple[float, float]


def _colour(edge: GraphEdge) -> str:
    return _IDLE if not edge.enabled else _NEGATIVE if edge.weight < 0 else _POSITIVE


def _thickness(edge: GraphEdge, strength: float) -> str:
    return f"{0.5 + 2.5 * strength * edge.enabled:.2f}"


def _about_node(node: GraphNode) -> str:
    if node.role == "input":
        return node.name
    return (
        f"{node.name}: {node.activation} of {node.aggregation}, "
        f"bias {node.bias:g}, response {node.response:g}"
    )


def _about_edge(wiring: Wiring, edge: GraphEdge) -> str:
    source, target = (wiring.nodes[wiring.position[end]].name for end in (edge.source, edge.target))
    notes = [f"{source} to {target}: weight {edge.weight:g}"]
    notes += [f"innovation {edge.innovation}"] * (edge.innovation is not None)
    return ", ".join(notes + ["disabled"] * (not edge.enabled))


def _quoted(text: object) -> str:
    escaped = str(text).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped.replace("&", "&amp;")}"'


def _attributes(**values: str) -> str:
    return f"[{', '.join(f'{name}={_quoted(value)}' for name, value in values.items())}]"


def _drawable(network: NetworkGraph, title: str) -> tuple[NetworkGraph, str]:
    """Of a network too large for any viewer, the strongest edges of each layer, and their nodes."""
    if len(network.edges) <= _MOST_EDGES:
        return network, title
    wiring = Wiring(network)
    layers = [wiring.positions(layer) for layer in network.layers[1:]] or [wiring.targets]
    each = _EDGES_IF_MORE // len(layers)
    edges = [
        wiring.edges[at]
        for layer in layers
        for at in wiring.strongest_first(wiring.enabled & np.isin(wiring.targets, layer), each)
    ]
    kept = {end for edge in edges for end in (edge.source, edge.target)}
    inputs = [node.id for node in network.with_role("input")]
    kept |= {*inputs[: kept.isdisjoint(inputs)], *(node.id for node in network.with_role("output"))}
    part = structs.replace(
        network,
        nodes=[node for node in network.nodes if node.id in kept],
        edges=edges,
        layers=[[at for at in layer if at in kept] for layer in network.layers],
    )
    return part, f"{title}: the {len(edges):,} strongest of {len(network.edges):,} edges"


def to_dot(network: NetworkGraph, title: str) -> str:
    network, title = _drawable(network, title)
    wiring = Wiring(network)
    key = ", ".join(f"{_DOT_STYLES[colour]}: {meaning}" for colour, meaning in _KEY.items())
    label = f"{title}\n{key}; thicker: stronger"
    lines = [
        f"graph {_attributes(label=label, rankdir='LR', ranksep='1.5', fontname='sans-serif')}",
        f"node {_attributes(shape='box', style='rounded,filled', fontname='sans-serif')}",
    ]
    for node in network.nodes:
        look = _attributes(label=node.name, fillcolor=_FILLS[node.role], tooltip=_about_node(node))
        lines.append(f"{_quoted(node.id)} {look}")
    for rank, nodes in (("min", wiring.inputs), ("max", wiring.outputs)):
        members = "; ".join(_quoted(wiring.nodes[at].id) for at in nodes)
        lines.append(f"{{rank={rank}; {members}}}")
    for edge, strength in zip(network.edges, wiring.strengths.tolist(), strict=True):
        look = _attributes(
            color=_colour(edge),
            style=_DOT_STYLES[_colour(edge)],
            penwidth=_thickness(edge, strength),
            tooltip=_about_edge(wiring, edge),
        )
        lines.append(f"{_quoted(edge.source)} -> {_quoted(edge.target)} {look}")
    return "".join(("digraph network {\n", *(f"  {line};\n" for line in lines), "}\n"))


def to_svg(network: NetworkGraph, title: str) -> str:
    network, title = _drawable(network, title)
    wiring = Wiring(network)
    layout = lay_out(wiring)
    left, right = (
        _MARGIN + _RADIUS + _LETTER * max(map(len, names))
        for names in (network.inputs, network.outputs)
    )
    steps = len(layout.columns) - 1
    span, high = max(_LEAST_SPAN, _COLUMN * steps), max(_LEAST_HEIGHT, _ROW * layout.tallest)
    across, down = left + layout.column * span / steps, _BAND + _MARGIN + layout.height * high
    places: list[_Place] = list(zip(across.tolist(), down.tolist(), strict=True))
    width, height = left + span + right, high + 2 * _BAND + _MARGIN

    svg = new_svg(title, width, height)
    box = {"markerWidth": 9, "markerHeight": 8, "markerUnits": "userSpaceOnUse"}
    arrow = add(svg, "marker", None, id="arrow", refX=9 + _RADIUS, refY=4, orient="auto", **box)
    add(arrow, "path", d="M0,0 L9,4 L0,8 Z", fill=TEXT)
    curves = add(svg, "g", fill="none")
    for at in (wiring.strengths * wiring.enabled).argsort(kind="stable").tolist():
        edge, strength = wiring.edges[at], float(wiring.strengths[at])
        path = _curve(places[wiring.sources[at]], places[wiring.targets[at]])
        curve = _stroke(curves, path, _colour(edge), _thickness(edge, strength))
        curve.set("opacity", f"{0.25 + 0.7 * strength if edge.enabled else 0.9:.2f}")
        if layout.column[wiring.sources[at]] >= layout.column[wiring.targets[at]]:
            curve.set("marker-end", "url(#arrow)")
        add(curve, "title", _about_edge(wiring, edge))
    labels = add(svg, "g", font_family="sans-serif", font_size=13, fill=TEXT)
    add(labels, "text", title, x=_MARGIN, y=_MARGIN + _RADIUS, font_size=16, font_weight="bold")
    for node, place in zip(network.nodes, places, strict=True):
        _add_node(labels, node, place, named=not (network.layers and node.role == "hidden"))
    _add_key(labels, height - _MARGIN)
    return svg_text(svg)


def _curve(start: _Place, end: _Place) -> str:
    """An edge that leads back, or to its own node, is an arch."""
    (x0, y0), (x1, y1) = start, end
    if x0 == x1 and y0 != y1:
        return f"M{x0:.1f},{y0:.1f} Q{x0 - _ARCH:.1f},{(y0 + y1) / 2:.1f} {x1:.1f},{y1:.1f}"
    reach, lift = ((x1 - x0) * 0.4, 0) if x1 > x0 else (_ARCH * 0.6, _ARCH)
    controls = f"{x0 + reach:.1f},{y0 - lift:.1f} {x1 - reach:.1f},{y1 - lift:.1f}"
    return f"M{x0:.1f},{y0:.1f} C{controls} {x1:.1f},{y1:.1f}"


def _stroke(parent: Element, path: str, colour: str, thickness: str) -> Element:
    dashes = _SVG_DASHES[colour]
    return add(
        parent, "path", d=path, stroke=colour, stroke_width=thickness, stroke_dasharray=dashes
    )


def _add_node(parent: Element, node: GraphNode, place: _Place, named: bool) -> None:
    x, y = place
    circle = add(parent, "circle", cx=x, cy=y, r=_RADIUS, fill=_FILLS[node.role], stroke=TEXT)
    add(circle, "title", _about_node(node))
    gap = _RADIUS + 5
    anchor, across, down = {
        "input": ("end", -gap, 4),
        "hidden": ("middle", 0, -gap),
        "output": ("start", gap, 4),
    }[node.role]
    if named:
        add(parent, "text", node.name, x=x + across, y=y + down, text_anchor=anchor)


def _add_key(parent: Element, y: int) -> None:
    for place, (colour, meaning) in enumerate(_KEY.items()):
        x = _MARGIN + _COLUMN * place
        _stroke(parent, f"M{x},{y - 4} h34", colour, "2")
        add(parent, "text", meaning, x=x + 42, y=y)
    add(parent, "text", "thicker is stronger", x=_MARGIN + _COLUMN * len(_KEY), y=y)
