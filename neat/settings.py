"""What steers a run. Each field carries its range and a line of help."""

from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from neat.genotype import Activation

MAX_POPULATION = 100_000


def share(description: str) -> Meta:
    return Meta(ge=0.0, le=1.0, description=description)


def amount(description: str) -> Meta:
    return Meta(ge=0.0, le=1000.0, description=description)


def count(description: str, least: int = 0, most: int = MAX_POPULATION) -> Meta:
    return Meta(ge=least, le=most, description=description)


class SettingsError(ValueError):
    def __init__(self, problems: list[str]) -> None:
        super().__init__("; ".join(problems))
        self.problems = problems


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Making one raises SettingsError, with every problem, if any value is wrong."""

    population: Annotated[int, count("Networks (genomes) in each generation", least=2)] = 150
    recurrent: Annotated[bool, Meta(description="Allow loops, which let a network remember")] = (
        False
    )
    output_activation: Annotated[
        Activation, Meta(description="Activation function of the output nodes")
    ] = "sigmoid"
    hidden_activations: Annotated[
        tuple[Activation, ...],
        Meta(
            min_length=1,
            max_length=100,
            description="Activation functions that a hidden node may have",
        ),
    ] = ("sigmoid", "tanh", "relu", "gauss")

    growth: Annotated[bool, Meta(description="Let networks gain and lose nodes and edges")] = True
    add_node: Annotated[float, share("Chance that a child gains a node, on an edge")] = 0.03
    delete_node: Annotated[float, share("Chance that a child loses a hidden node")] = 0.01
    add_connection: Annotated[float, share("Chance that a child gains an edge")] = 0.08
    delete_connection: Annotated[float, share("Chance that a child loses an edge")] = 0.02

    weight_rate: Annotated[float, share("Chance that each weight mutates")] = 0.8
    bias_rate: Annotated[float, share("Chance that each bias mutates")] = 0.3
    redraw_share: Annotated[float, share("Chance that a mutation picks a wholly new weight")] = 0.1
    weight_step: Annotated[float, amount("Typical change when a weight or bias mutates")] = 0.5
    weight_spread: Annotated[float, amount("Typical size of a new weight or bias")] = 1.0
    weight_limit: Annotated[
        float, Meta(gt=0.0, le=1000.0, description="Largest size of a weight or bias")
    ] = 8.0
    activation_rate: Annotated[float, share("Chance that a hidden node changes its function")] = 0.1
    toggle_rate: Annotated[float, share("Chance that a child switches an edge on or off")] = 0.01

    crossover: Annotated[float, share("Chance that a child has two parents")] = 0.75
    breeding_share: Annotated[float, share("Share of each species, best first, that may breed")] = (
        0.2
    )
    elites: Annotated[int, count("Best genomes of a species that pass on unchanged")] = 2

    speciation: Annotated[bool, Meta(description="Divide the population into species")] = True
    species: Annotated[int, count("Number of species to aim for", least=1, most=1000)] = 10
    extra_species: Annotated[int, count("Extra species allowed beyond that number", most=1000)] = 0
    disjoint_cost: Annotated[float, amount("How much a gene that only one has sets two apart")] = (
        1.0
    )
    weight_cost: Annotated[float, amount("How much differing weights set two genomes apart")] = 0.2
    stale_after: Annotated[
        int, count("Generations without progress that end a species", least=1, most=10**9)
    ] = 20
    protected_species: Annotated[int, count("Best species that survive even without progress")] = 2

    def __post_init__(self) -> None:
        problems = []
        for name, kind in _field_types(type(self)):
            value = getattr(self, name)
            try:
                checked = msgspec.convert(_without_numpy(value), kind)
            except msgspec.ValidationError as error:
                problems.append(f"{name} = {value!r}: {error}")
            else:
                msgspec.structs.force_setattr(self, name, checked)
        if problems:
            raise SettingsError(problems)


def _without_numpy(value: Any) -> Any:
    return value.tolist() if hasattr(type(value), "tolist") else value


@cache
def _field_types(settings: type[Settings]) -> list[tuple[str, Any]]:
    return [(field.name, field.type) for field in msgspec.structs.fields(settings)]
