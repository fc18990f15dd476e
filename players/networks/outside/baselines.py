"""A Stable-Baselines3 model: the part of its policy that picks an action, and its activation."""

import json
import re
from typing import Any, cast

from players.networks.layered.architecture import ACTIVATION_NAMES, ActivationName, Layer
from players.networks.outside.archive import Archive
from players.networks.outside.limits import USE_A_PLAYER_FILE, Refused, damaged
from players.networks.outside.stacks import stack_of
from players.networks.outside.state_dicts import state_dict_in
from players.networks.outside.torch_files import read_torch

POLICY = "policy.pth"
_ACTOR = ("mlp_extractor.shared_net.", "mlp_extractor.policy_net.", "action_net.")
_ONLY_FOR_TRAINING = ("mlp_extractor.value_net.", "value_net.", "vf_features_extractor.")
_Q_NETWORK, _Q_TARGET = "q_net.q_net.", "q_net_target."


def read_baselines(archive: Archive) -> tuple[list[Layer], ActivationName]:
    """The pickles within its `data` are never decoded. The text beside them says enough."""
    try:
        data = json.loads(archive.read("data"))
    except (ValueError, RecursionError) as error:
        raise damaged(error) from error
    tensors = state_dict_in(read_torch(archive.read(POLICY)))
    is_dqn = any(name.startswith(_Q_NETWORK) for name in tensors)
    own = (_Q_NETWORK,) if is_dqn else _ACTOR
    if not re.search(r"\.Discrete'", _text(data, "action_space", ":type:")):
        raise _not_read("its actions are not a Discrete choice")
    if not re.search(r"\.(Box|MultiBinary)'", _text(data, "observation_space", ":type:")):
        raise _not_read("its observations are not a plain list of numbers")
    for name, tensor in tensors.items():
        if not name.startswith((*own, *_ONLY_FOR_TRAINING, _Q_TARGET)):
            layer = "a convolution" if len(tensor.shape) > 2 else "no part of an MlpPolicy"
            raise _not_read(f"{name[:80]!r} is {layer}")
    extractor = _text(data, "policy_kwargs", "features_extractor_class")
    if extractor and "FlattenExtractor" not in extractor:
        raise _not_read(f"it has its own features extractor, {extractor[:80]}")
    in_order = {name: tensors[name] for part in own for name in tensors if name.startswith(part)}
    return stack_of(in_order), _activation(data, "relu" if is_dqn else "tanh")


def _activation(data: Any, default: ActivationName) -> ActivationName:
    written = _text(data, "policy_kwargs", "activation_fn")
    name = written.removeprefix("<class 'torch.nn.modules.activation.").removesuffix("'>")
    if written and name.lower() not in ACTIVATION_NAMES:
        raise Refused(
            f"its activation is {name[:80]}, and only ReLU, Tanh and Sigmoid can be read. "
            f"{USE_A_PLAYER_FILE}"
        )
    return cast(ActivationName, name.lower()) or default


def _text(data: Any, *keys: str) -> str:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, str) else ""


def _not_read(cause: str) -> Refused:
    return Refused(
        f"{cause}. Of Stable-Baselines3's models, PPO, A2C and DQN with an MlpPolicy can be read. "
        f"{USE_A_PLAYER_FILE}"
    )
