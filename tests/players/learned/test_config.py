import pytest

from players.learned.config import read_config
from players.learned.planning import make_plan
from players.system.errors import InputError

NEAT_PYTHON = """# as neat-python's users write it
[NEAT]
fitness_criterion     = max
pop_size              = 50
seed                  = None

[MyGenome]
activation_default      = tanh
activation_options      = relu tanh  # 100% of them
feed_forward            = False
num_inputs              = 2
conn_add_prob           : .5
weight_mutate_rate      = 0.7
weight_replace_rate     = 0.1
weight_mutate_power     = 0.4
bias_mutate_rate        = 0.95
bias_replace_rate       = 0.1

[DefaultStagnation]
max_stagnation = 15
"""


@pytest.fixture
def read(tmp_path):
    def read(text, kind="neat"):
        (tmp_path / "config").write_bytes(text.encode("utf-8-sig"))
        return read_config(tmp_path / "config", kind)

    return read


@pytest.mark.parametrize("heading", ["", "[settings]\r\n", "[neat]\n", "[NEAT]\n"])
def test_toml_as_people_write_it(read, heading):
    choices, _ = read(f'# mine\n{heading}population = 40\nweight-step = 1\nsenses = "Open"\n')
    plan = make_plan("neat", choices)
    assert (plan.settings.population, plan.settings.weight_step, plan.senses) == (40, 1, "open")


def test_each_learner_reads_its_own_section(read):
    text = "seed = 3\n[neat]\npopulation = 40\n[dqn]\ngamma = 0.5\nseed = 4\n"
    assert [read(text, kind)[0] for kind in ("neat", "dqn", "qtable")] == [
        {"seed": 3, "population": 40},
        {"seed": 4, "gamma": 0.5},
        {"seed": 3},
    ]


def test_a_neat_python_config_is_translated_and_the_rest_is_listed(read):
    choices, unused = read(NEAT_PYTHON)
    assert choices == {
        "population": 50,
        "output_activation": "tanh",
        "hidden_activations": ("relu", "tanh"),
        "recurrent": True,
        "add_connection": 0.5,
        "weight_rate": 0.8,
        "redraw_share": 0.125,
        "weight_step": 0.4,
        "bias_rate": 1.0,
        "stale_after": 15,
    }
    assert unused == ["fitness_criterion", "num_inputs"]
    assert make_plan("neat", choices).settings.population == 50


def test_a_neat_python_config_may_happen_to_be_toml(read):
    assert read("[NEAT]\npop_size = 50\n") == ({"population": 50}, [])


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("seed = 1\nsenses = open\n", "neat", "config: .*line 2"),
        ("[naet]\npopulation = 9", "neat", r"no section \[naet\]"),
        ("[neat]\npopulation = 9", "dqn", "none for dqn"),
        (NEAT_PYTHON, "dqn", "neat-python config"),
        (NEAT_PYTHON.replace(".5", "5"), "neat", "conn_add_prob must be .* from 0.0 to 1.0"),
        (NEAT_PYTHON + "max_stagnation = 9", "neat", "line 21.*max_stagnation"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(read, text, kind, cause):
    with pytest.raises(InputError, match=cause):
        read(text, kind)
