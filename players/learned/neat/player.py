"""Plays a genome: the move is its network's highest output, and nothing corrects it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from neat.evaluator import STEP_FUNCTIONS, step
from neat.genotype import Genome
from neat.network import flatten, slots_of
from players.explanation import Explanation, Thought
from players.game.grid import MOVES, turned
from players.game.record import Array
from players.game.rules import GameState
from players.jit.kernels import inlined, jitable
from players.learned.choice import explain_choice, highest, rater_of, sensing_kernel
from players.learned.influence import Rater
from players.learned.neat.format import NeatSave
from players.player import Player
from players.senses.sense_set import Senses, SenseSet, copy_values, sense

for _function in STEP_FUNCTIONS:
    jitable(_function)


class Memory(NamedTuple):
    senses: Senses
    cells: Array
    links: Array
    values: Array  # the inputs, the outputs, then the hidden nodes
    before: Array  # a recurrent network's values before its last step; empty for any other


@jitable
def begin(game: GameState, memory: Memory, stream: int) -> None:
    for slot in range(len(memory.values)):
        memory.values[slot] = 0.0


@jitable
def choose(game: GameState, memory: Memory) -> int:
    sense(game, memory.senses)
    take_step(memory)
    return turned(game.heading, highest(memory.values, memory.senses.count))


@jitable
@inlined
def take_step(memory: Memory) -> None:
    """From what it has just sensed."""
    for slot in range(len(memory.before)):
        memory.before[slot] = memory.values[slot]
    _step_on(memory.senses, memory)


@jitable
@inlined
def _step_on(senses: Senses, memory: Memory) -> None:
    if senses.is_sparse:  # only for an imported network
        copy_values(senses, memory.values)
    else:
        for slot in range(senses.count):
            memory.values[slot] = senses.values[slot]
    step(memory.cells, memory.links, memory.values)


@jitable
def _rate(senses: Senses, memory: Memory, outputs: Array) -> None:
    """The last step again, from these inputs."""
    for slot in range(len(memory.before)):
        memory.values[slot] = memory.before[slot]
    _step_on(senses, memory)
    for output in range(len(outputs)):
        outputs[output] = memory.values[senses.count + output]


def genome_memory(genome: Genome, senses: Senses) -> Memory:
    flat = flatten(genome)
    return Memory(senses, *flat, flat.values[: len(flat.values) * genome.recurrent].copy())


def genome_rater(memory: Memory, outputs: int) -> Rater:
    spare = memory._replace(values=memory.values.copy())
    return rater_of(_rate, memory.senses, spare, len(memory.links), outputs)


class NeatPlayer(Player):
    learned = True

    def __init__(self, genome: Genome, senses: SenseSet, off: Sequence[str] = ()) -> None:
        if (len(genome.inputs), len(genome.outputs)) != (len(senses.inputs), MOVES):
            raise ValueError(f"the genome does not fit the {senses.name} senses")
        self.genome = genome
        self._senses = senses
        self._off = off

    @classmethod
    def of(cls, save: NeatSave) -> Self:
        return cls(save.champion.genome, save.sense_set, save.settings.off)

    def new_memory(self) -> Memory:
        return genome_memory(self.genome, self._senses.new_senses(self._off))

    def play(
        self, game: GameState, memory: Memory, fresh: bool, games: Array, log: Array
    ) -> tuple[int, int]:
        return sensing_kernel(begin, choose, self._senses)(game, memory, fresh, games, log)

    def describe(self, game: GameState, memory: Memory) -> Explanation:
        values, inputs = memory.values.tolist(), len(self.genome.inputs)
        activations = {node: values[slot] for node, slot in slots_of(self.genome).items()}
        outputs = values[inputs : inputs + MOVES]
        thought = Thought(self._senses, values[:inputs], outputs, activations=activations)
        return explain_choice(game, memory.senses, thought, genome_rater(memory, MOVES))
