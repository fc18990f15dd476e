"""What `torch.save` writes, as a zip archive or in the format from before PyTorch 1.6."""

import io
from collections.abc import Callable
from typing import IO, Any

from players.networks.outside.archive import ZIP_START, Archive
from players.networks.outside.limits import Refused, damaged
from players.networks.outside.pickles import NotAllowed, read_pickle
from players.networks.outside.tensors import BFLOAT16, Storage, Tensor

LEGACY_MAGIC = (0x1950A86A20F9469CFC6C).to_bytes(10, "little")  # within a file's first pickle

_NUMBER_TYPES = {
    **{"Float": "<f4", "Double": "<f8", "Half": "<f2", "BFloat16": BFLOAT16},
    **{"Long": "<i8", "Int": "<i4", "Short": "<i2", "Char": "i1", "Byte": "u1", "Bool": "?"},
}
_BIG_ENDIAN = "it was saved on a big-endian machine, and such files are not read."


def _tensor(storage: Any, offset: Any, shape: Any, strides: Any, *for_training: Any) -> Tensor:
    return Tensor(storage, offset, shape, strides)


def _ordered_dict(pairs: Any = ()) -> dict[str, Any]:
    if pairs:
        raise Refused("this was saved by Python 2. Load it and save it again with Python 3.")
    return {}


def _skipped(*arguments: Any) -> None:
    """For what a checkpoint holds beside its weights, such as a score from `np.mean`."""


ALLOWED: dict[str, Any] = {
    "collections.OrderedDict": _ordered_dict,
    "torch._utils._rebuild_tensor_v2": _tensor,
    "torch._utils._rebuild_parameter": lambda tensor, *for_training: tensor,
    **{
        f"{module}.{name}Storage": number_type
        for module in ("torch", "torch.cuda")
        for name, number_type in _NUMBER_TYPES.items()
    },
    **dict.fromkeys(("torch.Size", "torch.device", "numpy.dtype", "_codecs.encode"), _skipped),
    **dict.fromkeys(("numpy.core.multiarray.scalar", "numpy._core.multiarray.scalar"), _skipped),
}


def pickle_in(archive: Archive) -> str | None:
    """The name of the pickle, if PyTorch wrote this archive."""
    return next((name for name in archive.names if name.partition("/")[2] == "data.pkl"), None)


def read_torch(data: bytes) -> Any:
    """What was saved, with a `Tensor` for each tensor."""
    try:
        return _from_archive(Archive(data)) if data.startswith(ZIP_START) else _from_legacy(data)
    except NotAllowed as error:
        raise Refused(
            f"this holds more than tensors ({error.name}), as a whole pickled model does, and "
            "opening it could run code. Save the weights alone: "
            'torch.save(model.state_dict(), "model.pth")'
        ) from error


def _from_archive(archive: Archive) -> Any:
    name = pickle_in(archive)
    if name is None:
        raise damaged("it lacks data.pkl")
    folder = name.partition("/")[0]
    if f"{folder}/byteorder" in archive.names and archive.read(f"{folder}/byteorder") == b"big":
        raise Refused(_BIG_ENDIAN)
    stream = io.BytesIO(archive.read(name))
    return _read_contents(stream, lambda key: archive.read(f"{folder}/data/{key}"))[0]


def _from_legacy(data: bytes) -> Any:
    """Three pickles of heading, the contents, a list of storages, and each one's size and bytes."""
    stream, numbers = io.BytesIO(data), dict[str, memoryview]()
    _, _, machine = (read_pickle(stream, {}, _skipped) for _ in range(3))
    if isinstance(machine, dict) and machine.get("little_endian") is False:
        raise Refused(_BIG_ENDIAN)
    contents, storages = _read_contents(stream, numbers.__getitem__)
    keys = read_pickle(stream, {}, _skipped)
    is_list = isinstance(keys, list) and all(isinstance(key, str) for key in keys)
    if not is_list or sorted(keys) != sorted(storages):
        raise damaged("its list of tensors is wrong")
    start = stream.tell()
    for key in keys:
        if int.from_bytes(data[start : start + 8], "little") != storages[key].count:
            raise damaged("a tensor's numbers are missing")
        end = start + 8 + storages[key].byte_count
        numbers[key], start = memoryview(data)[start + 8 : end], end
    return contents


def _read_contents(
    stream: IO[bytes], load: Callable[[str], bytes | memoryview]
) -> tuple[Any, dict[str, Storage]]:
    storages: dict[str, Storage] = {}

    def storage(reference: Any) -> Storage:
        """The device that it was on makes no difference."""
        match reference:
            case ("storage", str(number_type), str(key), _, count, *view) if (
                number_type in _NUMBER_TYPES.values() and not any(view)
            ):
                return storages.setdefault(key, Storage(number_type, count, lambda: load(key)))
            case ("module", *_):
                raise NotAllowed("a model's source code")
        raise damaged("a tensor's storage is not described as one")

    return read_pickle(stream, ALLOWED, storage), storages
