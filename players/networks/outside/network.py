"""A network as another library left it, with whatever its file says about it."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import structs

from players.game.setup import Setup
from players.networks.description import NetworkGraph
from players.networks.layered.architecture import ActivationName, Architecture, Layer
from players.networks.layered.graph import graph_of

USUAL_ACTIVATION: ActivationName = "relu"


@dataclass(frozen=True)
class OutsideNetwork:
    """Either a stack of `layers`, or an `evolved` graph."""

    made_by: str  # the library
    layers: Sequence[Layer] = ()
    evolved: NetworkGraph | None = None
    activation: ActivationName | None = None  # of the hidden layers, if the file says
    left_out: Sequence[str] = ()  # tensors that only serve training
    is_tutorial: bool = False  # it has the names and shapes of the PyTorch tutorial's model
    # Only our own exports say these.
    senses: str = ""
    outputs: Sequence[str] = ()
    off: Sequence[str] = ()
    setup: Setup | None = None

    @property
    def input_count(self) -> int:
        return len(self.evolved.inputs if self.evolved else self.layers[0].weights)

    @property
    def output_count(self) -> int:
        return len(self.evolved.outputs) if self.evolved else self.layers[-1].weights.shape[1]

    @property
    def architecture(self) -> Architecture:
        """Of a stack."""
        hidden = tuple(layer.weights.shape[1] for layer in self.layers[:-1])
        activation = self.activation or USUAL_ACTIVATION
        return Architecture(self.input_count, hidden, self.output_count, activation)

    def graph(self) -> NetworkGraph:
        if self.evolved:
            return structs.replace(self.evolved, made_by=self.made_by)
        shape = self.architecture
        inputs = [f"in {place + 1}" for place in range(shape.inputs)]
        outputs = [f"out {place + 1}" for place in range(shape.outputs)]
        graph = graph_of(shape, shape.weights_of(self.layers), inputs, outputs)
        assumed = "" if self.activation else "ReLU between the layers"
        return structs.replace(graph, made_by=self.made_by, assumed=assumed)
