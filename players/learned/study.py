"""What a champion's network does in real games, and how it does with parts switched off."""

import random
import time
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, cast

import numpy as np

from players.engine.series import Pace, Series
from players.game.record import Array
from players.game.rules import body_of
from players.learned.imported.format import ImportedSave
from players.learned.imported.player import GenomePlayer, LayersPlayer
from players.learned.kinds import player_of
from players.learned.save import Save
from players.networks.ablation import Ablation, Part
from players.networks.description import NetworkGraph
from players.networks.genomes import genome_of
from players.networks.layered.architecture import ActivationName, Architecture
from players.networks.wiring import Floats
from players.player import Player, games_for

_POSITIONS, _POSITIONS_IF_LARGE = 1000, 400
_LARGE = 1000  # nodes
_SAMPLED_GAMES = 6
_MOST_SAMPLED_MOVES = 300_000
_MOST_TRIED = 400  # nodes, and as many edges
_MOST_GAMES = 200
_SCORING_SECONDS = 0.5


class SampledPosition(NamedTuple):
    body: Array  # tiles, from the head
    fruit: int


class Study(NamedTuple):
    positions: list[SampledPosition]
    values: Floats  # [position, node]
    # For each part that was tried: the share of these moves that change when it is switched off.
    effects: dict[Part, float]


def study_play(save: Save) -> Study:
    """Samples moves from the champion's games on its own board, on seeds from 0."""
    network = _network_of(save)
    positions, values = zip(*_sample(player_of(save), save, network), strict=True)
    ablation, table = Ablation(network), np.nan_to_num(np.array(values))
    parts = _worth_trying(ablation, table)
    effects = dict(
        zip(parts, _shares_changed(ablation, table, [[each] for each in parts]), strict=True)
    )
    return Study(list(positions), table, effects)


def _shares_changed(
    ablation: Ablation, values: Floats, trials: Sequence[Collection[Part]]
) -> list[float]:
    whole, *others = ablation.moves(values[:, ablation.wiring.inputs], [(), *trials])
    return [float(np.mean(moves != whole)) for moves in others]


def _sample(
    player: Player, save: Save, network: NetworkGraph
) -> Iterator[tuple[SampledPosition, list[float]]]:
    moves = Series(player, save.setup, games_for(range(_SAMPLED_GAMES))).advance(
        _MOST_SAMPLED_MOVES
    )
    count = _POSITIONS if len(network.nodes) < _LARGE else _POSITIONS_IF_LARGE
    # A recurrent network remembers, so its moves can be run again only if none is left out.
    longest_gap = 1 if network.recurrent else max(1, 2 * moves // count)
    series = Series(player, save.setup, games_for(range(count * longest_gap + 1)))
    series.advance(0)
    chance = random.Random(0)
    for _ in range(count):
        game = series.game
        thought = player.explain(game, series.memory, series.finished)[1].thought
        assert thought
        values = [thought.activations[node.id] for node in network.nodes]
        yield SampledPosition(body_of(game), int(game.fruit)), values
        series.advance(chance.randint(1, longest_gap))


def _worth_trying(ablation: Ablation, values: Floats) -> list[Part]:
    """Every node and edge, or in a large network those that carry most."""
    wiring = ablation.wiring
    ids = [node.id for node in wiring.nodes]
    carried = np.abs(wiring.weights * np.abs(values).mean(axis=0)[wiring.sources]) * wiring.enabled
    sent = np.bincount(wiring.sources, carried, len(ids))
    sent[wiring.hidden] += sent.max()  # before any input
    senders = [at for at in np.argsort(-sent).tolist() if wiring.nodes[at].role != "output"]
    parts = list(dict.fromkeys(ablation.part(ids[at]) for at in senders))[:_MOST_TRIED]
    if not wiring.network.layers or len(ablation.folding.network.edges) <= _MOST_TRIED:
        edges = [at for at in np.argsort(-carried).tolist() if wiring.enabled[at]]
        pairs = (ablation.part(ids[wiring.sources[at]], ids[wiring.targets[at]]) for at in edges)
        parts += list(dict.fromkeys(pairs))[:_MOST_TRIED]
    return parts


class Comparison(NamedTuple):
    """A network whole, and with some parts off."""

    moves_changed: float  # the share of the study's
    games: int
    whole: float  # the mean score
    reduced: float


def prepare_to_compare(save: Save) -> None:
    """Compile or load what `compare_play` will need."""
    _player(save, Ablation(_network_of(save)), ()).warm_up()


def _network_of(save: Save) -> NetworkGraph:
    network = save.brain()
    assert isinstance(network, NetworkGraph)
    return network


def compare_play(save: Save, study: Study, parts: Collection[Part]) -> Comparison:
    """Plays as many games as the whole network finishes in half a second, and at least one."""
    ablation = Ablation(_network_of(save))
    whole, reduced = (_player(save, ablation, each) for each in ((), parts))
    series, pace = Series(whole, save.setup, games_for(range(_MOST_GAMES))), Pace()
    series.advance(0)  # loads its code
    deadline = time.monotonic() + _SCORING_SECONDS
    while not series.done and (not series.finished or time.monotonic() < deadline):
        pace.run(series.advance, _SCORING_SECONDS / 10)
    games = series.finished
    scores = Series(reduced, save.setup, games_for(range(games))).finish()["score"]
    (changed,) = _shares_changed(ablation, study.values, [parts])
    means = series.games["score"][:games].mean(), scores.mean()
    return Comparison(changed, games, *map(float, means))


def _player(save: Save, ablation: Ablation, parts: Collection[Part]) -> Player:
    """It plays the network as described, so that no learner needs a way to cut edges."""
    network = ablation.wiring.network
    outputs = save.settings.outputs if isinstance(save, ImportedSave) else tuple(network.outputs)
    ends = save.sense_set, save.settings.off, outputs
    if not network.layers:
        return GenomePlayer(genome_of(ablation.without(parts)), *ends)
    inputs, *hidden, _ = map(len, network.layers)
    activation = cast(ActivationName, network.with_role("hidden")[0].activation)
    shape = Architecture(inputs, tuple(hidden), len(outputs), activation, network.normalised)
    weights = shape.weights_of(ablation.matrices.layers(ablation.edges_of(parts)))
    return LayersPlayer(shape, weights, *ends)
