"""What a champion's network does in real games, and how it does with parts switched off."""

import random
import time
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from players.engine.series import Pace, Series
from players.game.grid import MOVES
from players.game.record import Array
from players.game.rules import body_of
from players.learned.imported.player import GenomePlayer
from players.learned.kinds import player_of
from players.learned.save import Save
from players.networks.ablation import Ablation, Part
from players.networks.description import NetworkGraph
from players.networks.genomes import genome_of
from players.networks.wiring import Floats
from players.player import Player, games_for

POSITIONS = 1000
_SAMPLED_GAMES = 6
_MOST_SAMPLED_MOVES = 300_000
_MOST_TRIED = 400  # nodes, and as many edges
_MOST_GAMES = 200
_SCORING_SECONDS = 0.5


class Position(NamedTuple):
    body: Array  # tiles, from the head
    fruit: int


class Study(NamedTuple):
    positions: list[Position]
    values: Floats  # [position, node]
    # For each part that was tried: the share of these moves that change when it is switched off.
    effects: dict[Part, float]


def study_play(save: Save) -> Study:
    """Samples moves from the champion's games on its own board, on seeds from 0."""
    network = save.brain()
    assert isinstance(network, NetworkGraph)
    positions, values = zip(*_sample(player_of(save), save, network), strict=True)
    ablation, table = Ablation(network), np.nan_to_num(np.array(values))
    rows = table[:, ablation.wiring.inputs]
    whole = _moves(ablation, rows, ())
    effects = {
        part: float(np.mean(_moves(ablation, rows, [part]) != whole))
        for part in _worth_trying(ablation, table)
    }
    return Study(list(positions), table, effects)


def _moves(ablation: Ablation, rows: Floats, parts: Collection[Part]) -> Array:
    return np.asarray(ablation.outputs(rows, parts).argmax(axis=1))


def _sample(
    player: Player, save: Save, network: NetworkGraph
) -> Iterator[tuple[Position, list[float]]]:
    moves = Series(player, save.setup, games_for(range(_SAMPLED_GAMES))).advance(
        _MOST_SAMPLED_MOVES
    )
    # A recurrent network remembers, so its moves can be run again only if none is left out.
    longest_gap = 1 if network.recurrent else max(1, 2 * moves // POSITIONS)
    series = Series(player, save.setup, games_for(range(POSITIONS * longest_gap + 1)))
    series.advance(0)
    chance = random.Random(0)
    for _ in range(POSITIONS):
        game = series.game
        thought = player.explain(game, series.memory, series.finished)[1].thought
        assert thought
        values = [thought.activations[node.id] for node in network.nodes]
        yield Position(body_of(game), int(game.fruit)), values
        series.advance(chance.randint(1, longest_gap))


def _worth_trying(ablation: Ablation, values: Floats) -> list[Part]:
    """Every node and edge, or in a large network those that carry most."""
    wiring, folded_id = ablation.wiring, ablation.folding.folded_id
    ids = [folded_id[node.id] for node in wiring.nodes]
    carried = np.abs(wiring.weights * np.abs(values).mean(axis=0)[wiring.sources]) * wiring.enabled
    sent = np.bincount(wiring.sources, carried, len(ids))
    sent[wiring.hidden] += sent.max()  # before any input
    senders = [at for at in np.argsort(-sent).tolist() if wiring.nodes[at].role != "output"]
    parts = list(dict.fromkeys(Part(ids[at]) for at in senders))[:_MOST_TRIED]
    if not wiring.network.layers or len(ablation.folding.network.edges) <= _MOST_TRIED:
        edges = [at for at in np.argsort(-carried).tolist() if wiring.enabled[at]]
        pairs = (Part(ids[wiring.sources[at]], ids[wiring.targets[at]]) for at in edges)
        parts += list(dict.fromkeys(pairs))[:_MOST_TRIED]
    return parts


class Comparison(NamedTuple):
    """A network whole, and with some parts off."""

    moves_changed: float  # the share of the study's
    games: int
    whole: float  # the mean score
    reduced: float


def compare_play(save: Save, study: Study, parts: Collection[Part]) -> Comparison:
    """Plays as many games as the whole network finishes in half a second, and at least one."""
    network = save.brain()
    assert isinstance(network, NetworkGraph)
    ablation = Ablation(network)
    whole, reduced = (_player(save, ablation.without(each)) for each in ((), parts))
    series, pace = Series(whole, save.setup, games_for(range(_MOST_GAMES))), Pace()
    series.advance(0)  # loads its code
    deadline = time.monotonic() + _SCORING_SECONDS
    while not series.done and (not series.finished or time.monotonic() < deadline):
        pace.run(series.advance, _SCORING_SECONDS / 10)
    games = series.finished
    scores = Series(reduced, save.setup, games_for(range(games))).finish()["score"]
    rows = study.values[:, ablation.wiring.inputs]
    changed = np.mean(_moves(ablation, rows, parts) != _moves(ablation, rows, ()))
    means = series.games["score"][:games].mean(), scores.mean()
    return Comparison(float(changed), games, *map(float, means))


def _player(save: Save, network: NetworkGraph) -> Player:
    from players.learned.neat.player import NeatPlayer  # which imports Numba

    if len(network.outputs) != MOVES:
        outputs = tuple(network.outputs)
        return GenomePlayer(genome_of(network), save.sense_set, save.settings.off, outputs)
    return NeatPlayer(genome_of(network), save.sense_set, save.settings.off)
