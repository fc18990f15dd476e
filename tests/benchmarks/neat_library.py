"""XOR over many seeds, and the library's overhead a generation beside neat-python's.

    python -m tests.benchmarks.neat_library [--peer PYTHON]

PYTHON is an interpreter that has neat-python 2.x and not this project. Overhead is the CPU time
of a generation with random fitness: breeding, speciating and building every genome's network.
"""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

INPUTS, OUTPUTS = 18, 3
GENERATIONS = 30
ROUNDS = 3  # taken in turns; each side counts its best
POPULATIONS = 150, 1000, 1500
ROWS = [[(row + column) % 7 / 7 for column in range(INPUTS)] for row in range(50_000)]

PEER_SETTINGS = """
[NEAT]
fitness_criterion = max
fitness_threshold = 2
no_fitness_termination = True
pop_size = {population}
reset_on_extinction = True
seed = 1
[DefaultGenome]
num_inputs = {inputs}
num_outputs = {outputs}
num_hidden = 0
feed_forward = True
initial_connection = full_direct
activation_default = sigmoid
activation_options = sigmoid
activation_mutate_rate = 0
aggregation_default = sum
aggregation_options = sum
aggregation_mutate_rate = 0
compatibility_disjoint_coefficient = 1
compatibility_weight_coefficient = 0.5
conn_add_prob = 0.08
conn_delete_prob = 0.02
node_add_prob = 0.03
node_delete_prob = 0.01
enabled_default = True
enabled_mutate_rate = 0.01
{attributes}
[DefaultSpeciesSet]
compatibility_threshold = 3
[DefaultStagnation]
species_fitness_func = max
max_stagnation = 20
species_elitism = 2
[DefaultReproduction]
elitism = 2
survival_threshold = 0.2
min_species_size = 2
"""
PEER_ATTRIBUTE = """
{0}_init_mean = {1}
{0}_init_stdev = {2}
{0}_max_value = 8
{0}_min_value = -8
{0}_mutate_power = 0.5
{0}_mutate_rate = {3}
{0}_replace_rate = {4}
"""


def one_by_one(network, rows):
    for row in rows:
        network.activate(row)


def rows_a_second(run_rows):
    start = time.process_time()
    run_rows(ROWS)
    return len(ROWS) / (time.process_time() - start)


def peer_figures(population):
    """Runs in the peer's interpreter, where `neat` is neat-python."""
    import neat

    rows = ("weight", 0, 1, 0.72, 0.08), ("bias", 0, 1, 0.27, 0.03), ("response", 1, 0, 0, 0)
    attributes = "".join(PEER_ATTRIBUTE.format(*row) for row in rows)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "settings.ini")
        path.write_text(
            PEER_SETTINGS.format(
                population=population, inputs=INPUTS, outputs=OUTPUTS, attributes=attributes
            )
        )
        parts = (
            neat.DefaultGenome,
            neat.DefaultReproduction,
            neat.DefaultSpeciesSet,
            neat.DefaultStagnation,
        )
        config = neat.Config(*parts, str(path))

    def score(genomes, config):
        for _, genome in genomes:
            neat.nn.FeedForwardNetwork.create(genome, config)
            genome.fitness = random.random()

    run = neat.Population(config)
    network = neat.nn.FeedForwardNetwork.create(run.population[1], config)
    rate = rows_a_second(partial(one_by_one, network))
    start = time.process_time()
    run.run(score, GENERATIONS)
    return (time.process_time() - start) / GENERATIONS, rate


def activations(peer_rate):
    from neat.evolution import Evolution
    from neat.network import Network

    network = Network(Evolution(INPUTS, OUTPUTS).ask()[0])
    network.activate(ROWS[0])
    network.run(ROWS[:1])
    single = rows_a_second(partial(one_by_one, network))
    line = f"rows a second: activate {single:,.0f}, run {rows_a_second(network.run):,.0f}"
    print(line + (f", neat-python {peer_rate:,.0f}" if peer_rate else ""))


def overhead(population):
    from neat.evolution import Evolution
    from neat.network import Network
    from neat.settings import Settings

    luck = random.Random(1)

    def score(genome):
        Network(genome)
        return luck.random()

    run = Evolution(INPUTS, OUTPUTS, Settings(population=population))
    start = time.process_time()
    run.run(score, GENERATIONS)
    return (time.process_time() - start) / GENERATIONS


def xor(seeds, **changes):
    from neat.evolution import Evolution
    from neat.network import Network
    from neat.settings import Settings

    def fitness(genome):
        outputs = Network(genome).run([[0, 0], [0, 1], [1, 0], [1, 1]])
        return 4 - ((outputs[:, 0] - [0, 1, 1, 0]) ** 2).sum()

    solved = []
    for seed in range(seeds):
        run = Evolution(2, 1, Settings(**changes), seed)
        if run.run(fitness, generations=300, target=3.9).fitness >= 3.9:
            solved.append(run.generation)
    print(
        f"XOR {changes or 'defaults'}: solved {len(solved)} of {seeds}, "
        f"mean {statistics.mean(solved):.1f} generations, most {max(solved)}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--seeds", type=int, default=100, help="XOR runs; 0 skips them")
    parser.add_argument("--as-peer", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.as_peer:
        print(json.dumps(peer_figures(options.as_peer)))
        return
    peer_rate = None
    for population in POPULATIONS:
        ours, peers = [], []
        for _ in range(ROUNDS):
            ours.append(overhead(population))
            if options.peer:
                command = [options.peer, "-I", __file__, "--as-peer", str(population)]
                peers.append(json.loads(subprocess.check_output(command)))
        line = f"population {population}: {min(ours) * 1000:.1f} ms a generation"
        if peers:
            theirs, peer_rate = min(seconds for seconds, _ in peers), max(rate for _, rate in peers)
            line += f", neat-python {theirs * 1000:.1f} ms ({theirs / min(ours):.1f}x)"
        print(line)
    activations(peer_rate)
    if options.seeds:
        xor(options.seeds)
        xor(options.seeds, hidden_activations=("sigmoid",))


if __name__ == "__main__":
    main()
