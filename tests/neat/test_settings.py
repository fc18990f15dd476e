import math

import msgspec
import pytest

from neat.settings import Settings, SettingsError


def test_all_problems_are_reported_at_once():
    wrong = {"population": 1, "hidden_activations": ("swish",), "add_node": math.nan, "elites": "2"}
    with pytest.raises(SettingsError) as caught:
        Settings(**wrong)
    assert [problem.split()[0] for problem in caught.value.problems] == list(wrong)


def test_settings_survive_json():
    settings = Settings(hidden_activations=["relu"], crossover=1)
    assert msgspec.json.decode(msgspec.json.encode(settings), type=Settings) == settings
