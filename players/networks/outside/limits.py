"""How large a file from another library may be, and the error for one that is refused."""

from collections.abc import Sequence
from itertools import pairwise

from players.networks.layered.architecture import whole_blocks
from players.system.files import MAX_FILE_BYTES

MAX_BYTES = MAX_FILE_BYTES  # of all that is unpacked from a file
MAX_MEMBERS = 10_000  # files in an archive
MAX_PICKLE_STEPS = 1_000_000
MAX_DIMENSIONS = 8
MAX_LINEAR_LAYERS = 16
MAX_WIDTH = 16_384  # inputs or units of a layer
MAX_WEIGHTS = 2_000_000

USE_A_PLAYER_FILE = (
    "Any model can play from a player file: a Python file that loads it and defines choose(view)."
)


class Refused(ValueError):
    """Why a file cannot be used, as sentences that can follow its path."""


def check_room(sizes: Sequence[int]) -> None:
    """For a stack with these inputs and units. In memory, every layer is as wide as the widest."""
    if (weights := sum(inputs * units for inputs, units in pairwise(sizes))) > MAX_WEIGHTS:
        raise Refused(f"it has {weights:,} weights, over the limit of {MAX_WEIGHTS:,}.")
    if (sum(sizes) - sizes[-2]) * whole_blocks(max(sizes[1:])) > 2 * MAX_WEIGHTS:
        raise Refused(
            "were each layer as wide as its widest, it would be over the limit of "
            f"{2 * MAX_WEIGHTS:,} weights."
        )


def damaged(cause: object) -> Refused:
    return Refused(f"the file is damaged ({str(cause)[:100]}).")
