"""The settings with which a learner's user shapes its network."""

from typing import Annotated

from msgspec import Meta

from players.networks.layered.architecture import ActivationName

MAX_LAYERS = 8
MAX_UNITS = 256

Units = Annotated[int, Meta(ge=4, le=MAX_UNITS)]
LayerSizes = Annotated[tuple[Units, ...], Meta(min_length=1, max_length=MAX_LAYERS)]
# A single number is one layer. The settings turn it into a tuple.
HiddenSetting = Annotated[
    LayerSizes | Units, Meta(description="Units in each hidden layer, such as 128+64")
]
ActivationSetting = Annotated[
    ActivationName, Meta(description="Activation function of the hidden units")
]


def layer_sizes(hidden: tuple[int, ...] | int) -> tuple[int, ...]:
    return (hidden,) if isinstance(hidden, int) else hidden
