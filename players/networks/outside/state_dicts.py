"""Finds the state dict in what PyTorch saved, which may be a checkpoint that holds much else."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

from players.networks.outside.limits import Refused
from players.networks.outside.tensors import Tensor

_CONTAINER = dict, list, tuple
# In the names of networks that only help the one that plays to learn.
_FOR_TRAINING = re.compile(r"optim|target|critic|value|(?<![a-z])old(?![a-z])", re.IGNORECASE)


def state_dict_in(contents: Any) -> dict[str, Tensor]:
    found = [
        (key, tensors)
        for key, items in _containers(contents)
        if (tensors := {name: item for name, item in items.items() if isinstance(item, Tensor)})
        and any(len(tensor.shape) > 1 for tensor in tensors.values())
    ]
    if not found:
        raise Refused(
            "this holds no layers of a network. Save them with: "
            'torch.save(model.state_dict(), "model.pth")'
        )
    found = [each for each in found if any("weight" in name for name in each[1])] or found
    found = [each for each in found if not serves_training(each[0])] or found
    if len(found) > 1:
        keys = ", ".join(repr(key[:40]) for key, _ in found[:5])
        raise Refused(
            f"this holds several networks, under {keys}. Save the one that plays by itself: "
            'torch.save(model.state_dict(), "model.pth")'
        )
    return found[0][1]


def serves_training(name: str) -> bool:
    return bool(_FOR_TRAINING.search(name))


def _containers(contents: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each dict and list, with the keys that lead to it. Each comes once: it may hold itself."""
    waiting, seen = deque([("", contents)] * isinstance(contents, _CONTAINER)), {id(contents)}
    while waiting:
        key, items = waiting.popleft()
        if not isinstance(items, dict):
            items = {str(place): item for place, item in enumerate(items)}
        yield key, items
        for name, item in items.items():
            if isinstance(item, _CONTAINER) and item and id(item) not in seen:
                seen.add(id(item))
                waiting.append((f"{key}/{name[:40]}".lstrip("/")[:100], item))
