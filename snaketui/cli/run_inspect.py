"""What `snaketui inspect` does."""

import textwrap
from pathlib import Path
from typing import Any

from msgspec import structs

from players.explanation import best_output
from players.learned.imported.format import ImportedSave
from players.learned.save import Save
from players.networks.description import Brain, NetworkGraph, Table
from players.networks.probing import probe_file
from players.networks.topics import state_in_words
from players.networks.wiring import Wiring
from players.roster.lookup import find_file
from players.roster.opening import open_brain
from players.system.home import user_folders
from players.system.values import as_typed
from snaketui.cli.output import print_json, print_table, say
from snaketui.exports.tables import curve_rows
from snaketui.library.facts import network_facts, origin_facts, table_facts
from snaketui.wording import printable

_MOST_ROWS = 200  # of each table; --json has them all
_NEIGHBOURS = 3


def run_inspect(save: str, probe: Path | None, as_json: bool) -> None:
    path = find_file(save, user_folders())
    brain, origin = open_brain(path)
    if probe:
        if assumed := dict(origin_facts(origin, brain)).get("assumed"):
            say(f"Assumed: {assumed}")
        _probe(brain, probe, as_json)
    elif as_json:
        print_json({"path": str(path), **_origin(origin, brain), **_structure(brain)})
    else:
        _describe(path, brain, origin)


def _probe(brain: Brain, path: Path, as_json: bool) -> None:
    outputs = probe_file(brain, path)
    if as_json:
        print_json({"output_names": brain.outputs, "outputs": outputs})
        return
    # Plain columns: a Rich table takes a second for each few thousand rows.
    print("row".rjust(6), *(printable(name).rjust(14) for name in brain.outputs))
    for number, row in enumerate(outputs, 1):
        print(f"{number:6}", *(f"{value:14.8g}" for value in row))


def _origin(save: Save | None, brain: Brain) -> dict[str, Any]:
    if save is None:
        assert isinstance(brain, NetworkGraph)
        return {"kind": brain.made_by.lower(), "made_by": brain.made_by, "assumed": brain.assumed}

    def fields(*names: str) -> dict[str, Any]:
        return {name: getattr(save, name) for name in names}

    shared = fields(
        "kind", "version", *save.setup.__struct_fields__, "senses", "reward", "fitness", "settings"
    )
    if isinstance(save, ImportedSave):
        return shared | fields("made_by", "assumed") | {"resumable": False, "curves": []}
    return {
        **shared,
        **fields("seed", "recipe", "moves", "score", "changes"),
        save.unit: save.done,
        "resumable": save.checkpoint is not None,
        "champions": save.past_champions(),
        "species": save.families(),
        "curves": curve_rows(save),
    }


def _structure(brain: Brain) -> dict[str, Any]:
    names = {"input_names": brain.inputs, "output_names": brain.outputs}
    if not isinstance(brain, Table):
        parts = ("nodes", "recurrent", "layers", "normalised")
        return names | {name: getattr(brain, name) for name in parts} | {"edges": list(brain.edges)}
    states = [
        {"state": state, "words": state_in_words(brain, state), "values": values}
        for state, values in sorted(brain.rows.items())
    ]
    return {**names, "states": states}


def _describe(path: Path, brain: Brain, save: Save | None) -> None:
    facts = [("file", str(path)), *origin_facts(save, brain)]
    if save and not isinstance(save, ImportedSave):
        facts += [("recipe", save.recipe), ("seed", str(save.seed)), ("moves", f"{save.moves:,}")]
        facts.append(("resumable", "yes" if save.checkpoint else "no"))
        kept = (("champions", save.past_champions()), ("species", save.families()))
        facts += [(name, str(len(each))) for name, each in kept if each]
    facts += table_facts(brain) if isinstance(brain, Table) else network_facts(Wiring(brain))
    for name, text in facts:
        print(f"{name:<15} {printable(text)}")
    if save:
        settings = structs.asdict(save.settings).items()
        _paragraph(
            "Settings",
            [f"{name}={as_typed(value)}" for name, value in settings if value is not None],
        )
        _paragraph("Changed", [f"{c.setting}={c.value:g} (at {c.at:,})" for c in save.changes])
    _paragraph("Inputs", list(brain.inputs))
    if isinstance(brain, Table):
        _print_states(brain)
    else:
        _print_network(brain)


def _paragraph(title: str, items: list[str]) -> None:
    if items:
        text = printable(", ".join(items[:_MOST_ROWS]) + ", ..." * (len(items) > _MOST_ROWS))
        print(f"\n{title}\n{textwrap.fill(text, 80, break_on_hyphens=False)}")


def _table(headers: list[str], rows: list[list[object]], words: int, total: int) -> None:
    print()
    print_table(headers, rows, words)
    if total > len(rows):
        print(f"... and {total - len(rows):,} more; --json lists them all.")


def _print_states(table: Table) -> None:
    rows: list[list[object]] = [
        [
            state_in_words(table, state),
            table.outputs[best_output(values)],
            *(f"{v:.2f}" for v in values),
        ]
        for state, values in sorted(table.rows.items())
    ]
    _table(["state", "move", *table.outputs], rows, 2, len(rows))


def _print_network(network: NetworkGraph) -> None:
    """A layered network has too many edges to read, so each unit lists its strongest."""
    wiring = Wiring(network)
    names = {node.id: node.name for node in network.nodes}
    units = [*wiring.outputs.tolist(), *wiring.hidden.tolist()]
    rows: list[list[object]] = []
    for at in units[:_MOST_ROWS]:
        node = network.nodes[at]
        if network.layers:
            edges = [network.edges[edge] for edge in wiring.into(at)[:_NEIGHBOURS]]
            more = [", ".join(f"{names[e.source]} {e.weight:+.2f}" for e in edges)]
        else:
            more = [node.aggregation, f"{node.response:.4g}"]
        rows.append([node.name, node.activation, *more, f"{node.bias:+.4g}"])
    columns = ["strongest inputs"] if network.layers else ["aggregation", "response"]
    _table(["node", "activation", *columns, "bias"], rows, 3, len(units))
    if network.layers:
        return
    rows = [
        [
            names[edge.source],
            names[edge.target],
            "yes" if edge.enabled else "no",
            f"{edge.weight:+.4g}",
            "-" if edge.innovation is None else edge.innovation,
        ]
        for edge in network.edges[:_MOST_ROWS]
    ]
    _table(["from", "to", "enabled", "weight", "innovation"], rows, 3, len(network.edges))
