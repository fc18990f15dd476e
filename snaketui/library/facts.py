"""The facts of a save and its network, worded once for the viewer and for `inspect`."""

from players.learned.imported.format import ImportedSave
from players.learned.save import Save
from players.networks.description import Brain, NetworkGraph, Specimen, Table
from players.networks.wiring import Wiring

Fact = tuple[str, str]

_FITTER = "is fitter: wins, speed and other boards count too"


def origin_facts(save: Save | None, brain: Brain) -> list[Fact]:
    if isinstance(save, ImportedSave):
        facts = [("made by", save.made_by), ("board", str(save.setup)), ("senses", save.senses)]
        return facts + [("assumed", save.assumed)] * bool(save.assumed)
    if save is None:
        assert isinstance(brain, NetworkGraph)
        return [("made by", brain.made_by)] + [("assumed", brain.assumed)] * bool(brain.assumed)
    return [
        ("learner", save.title),
        ("board", str(save.setup)),
        *({"senses": save.senses} | save.own_sources).items(),
        (save.unit, f"{save.done:,}"),
        *(("champion of", each.key) for each in save.past_champions()[-1:]),
        ("score", "not yet known" if save.score is None else f"{save.score:.1f}"),
    ]


def network_facts(wiring: Wiring) -> list[Fact]:
    network = wiring.network
    if network.layers:
        return [
            ("layers", " → ".join(str(len(layer)) for layer in network.layers)),
            ("activation", wiring.nodes[wiring.hidden[0]].activation),
            ("edges", f"{len(wiring.edges):,}"),
        ]
    unused = (~wiring.used_nodes[wiring.hidden]).sum() + (wiring.enabled & ~wiring.used_edges).sum()
    return [
        ("network", "recurrent" if network.recurrent else "feed-forward"),
        ("inputs", f"{len(wiring.inputs):,}"),
        ("hidden nodes", f"{len(wiring.hidden):,}"),
        ("outputs", f"{len(wiring.outputs):,}"),
        ("enabled edges", f"{wiring.enabled.sum():,}"),
        ("disabled edges", f"{(~wiring.enabled).sum():,}"),
        ("unused genes", f"{unused:,}"),
    ]


def table_facts(table: Table) -> list[Fact]:
    return [("inputs", str(len(table.inputs))), ("states seen", f"{len(table.rows):,}")]


def takeover(before: Specimen, champion: Specimen) -> str:
    """Why it replaced the champion before, unless it simply scores more."""
    if before.score is None or champion.score is None or champion.score > before.score:
        return ""
    score = (
        "the same"
        if champion.score == before.score
        else f"{before.score - champion.score:.2g} less"
    )
    if before.wins is not None and champion.wins is not None and champion.wins > before.wins:
        return f"It scores {score}, but wins {champion.wins:.1%} of games, not {before.wins:.1%}."
    moves, moves_before = champion.moves_to_win, before.moves_to_win
    if moves and moves_before and round(moves) < round(moves_before):
        return f"It scores {score}, but wins in {moves:,.0f} moves, not {moves_before:,.0f}."
    merit = "wins more often or sooner" if champion.fitness is None else _FITTER
    return f"It scores {score}, but {merit}."
