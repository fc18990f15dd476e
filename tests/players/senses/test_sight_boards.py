import numpy as np

from players.senses.sight import REACH, SENSES
from players.senses.sight_boards import weight_boards


def test_a_weight_lands_on_the_tile_that_its_input_is_about():
    weights = np.zeros((len(SENSES.inputs), 2))
    for name, weight in {"runs-left.a2r1": 4, "fruit.b1l3": 1, "fruit-row.b1": 2}.items():
        weights[SENSES.names.index(name), 1] = weight
    boards = weight_boards(weights)
    assert np.argwhere(boards["body"]).tolist() == [[1, REACH - 2, REACH + 1]]
    assert boards["fruit"][1, REACH + 1].tolist() == [2] * (REACH - 3) + [3] + [2] * (REACH + 3)
    assert not boards["wall"].any()
