"""Snake as a Gymnasium environment, with the rules and senses of our own learners."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "The snake environment needs Gymnasium. Install it with: pip install gymnasium",
        name=error.name,
    ) from error

from players.gym.single import SnakeEnv
from players.gym.vector import SnakeVectorEnv

__all__ = ["ENV_ID", "SnakeEnv", "SnakeVectorEnv"]

ENV_ID = "snaketui/Snake-v0"

gymnasium.register(ENV_ID, f"{__name__}:SnakeEnv", vector_entry_point=f"{__name__}:SnakeVectorEnv")
