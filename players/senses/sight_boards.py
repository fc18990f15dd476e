"""The weights that `sight` feeds a unit through, folded onto the tiles that they are about."""

import numpy as np

from players.game.record import Array
from players.senses.sight import SENSES, SIDE


def weight_boards(weights: Array) -> dict[str, Array]:
    """From [input, unit]: what body, fruit or wall on a tile adds, by [unit, row, column]."""
    groups = np.array([each.group for each in SENSES.inputs])

    def tiles(prefix: str) -> Array:
        kinds = [kind for kind in dict.fromkeys(groups.tolist()) if kind.startswith(prefix)]
        mean: Array = np.mean([weights[groups == kind] for kind in kinds], axis=0)
        return mean.T.reshape(-1, SIDE, SIDE)

    rows, columns = (weights[groups == kind][1:-1].T for kind in ("fruit-row", "fruit-column"))
    fruit = weights[groups == "fruit"].T.reshape(-1, SIDE, SIDE)
    return {
        "body": tiles("runs-") + tiles("quarter-"),
        "fruit": fruit + rows[:, :, None] + columns[:, None, :],
        "wall": tiles("wall"),
    }
