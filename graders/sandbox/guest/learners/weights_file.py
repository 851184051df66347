"""Reads a file of handed-in weights. This happens only in the sandbox, and no code in the file is run."""

import io
import math
import zipfile
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

SUFFIXES = (".npz", ".pt", ".pth")
_MOST_UNPACKED_MB = 64
_MOST_NAMES_SHOWN = 12


class Unusable(Exception):
    """Its text goes on from the file's name."""


def read(file: Path, shapes: Mapping[str, tuple[int | str, ...]]) -> dict[str, Any]:
    """Arrays from an .npz file, and tensors from PyTorch's, by name."""
    weights = _loaded(file)
    _require_shapes(weights, shapes)
    return weights


def scramble(file: Path, seed: int) -> None:
    """Rewrites the file with each array's numbers in a random order, so that what was learnt is gone.

    They get random signs too, since a few weights of one sign may work in any order.
    """
    random = np.random.default_rng(seed)
    scrambled = {}
    for name, value in _loaded(file).items():
        flat = value.reshape(-1)[random.permutation(math.prod(value.shape))]
        if "float" in str(flat.dtype):
            flat[random.random(len(flat)) < 0.5] *= -1
        scrambled[name] = flat.reshape(value.shape)
    if file.suffix == ".npz":
        np.savez(file, **scrambled)
    else:
        import_module("torch").save(scrambled, file)


def _loaded(file: Path) -> dict[str, Any]:
    content = file.read_bytes()
    is_numpy = file.suffix == ".npz"
    how = f"np.savez({file.name!r}, name=array, ...)" if is_numpy else f"torch.save(model.state_dict(), {file.name!r})"
    if not content:
        raise Unusable(f"is empty. Save it with {how}.")
    if content.startswith(b"version https://git-lfs"):
        raise Unusable("is only a Git LFS pointer to the weights. Hand in the file itself.")
    torch = None if is_numpy else import_module("torch")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except Exception:
        raise Unusable(f"is damaged, cut short or of another format. Save it again with {how}.") from None
    if unpacked > _MOST_UNPACKED_MB * 2**20:
        raise Unusable(f"unpacks to {unpacked >> 20:,} MB, and the limit is {_MOST_UNPACKED_MB} MB.")
    try:
        if torch:
            loaded = torch.load(io.BytesIO(content), map_location="cpu", weights_only=True)
            weights = {name: tensor.detach() for name, tensor in loaded.items()}
            is_finite = {name: tensor.isfinite().all() for name, tensor in weights.items()}
        else:
            weights = dict(np.load(io.BytesIO(content), allow_pickle=False))
            is_finite = {name: np.isfinite(array).all() for name, array in weights.items()}
    except Exception:  # the readers raise all kinds
        raise Unusable(f"is damaged, or holds something other than arrays of numbers. Save it with {how}.") from None
    if diverged := [name for name in weights if not is_finite[name]]:
        raise Unusable(f"has NaN or infinity in {diverged[0]}, so its training has diverged.")
    return weights


def _require_shapes(weights: dict[str, Any], shapes: Mapping[str, tuple[int | str, ...]]) -> None:
    if missing := [name for name in shapes if name not in weights]:
        present = ", ".join(map(str, list(weights)[:_MOST_NAMES_SHOWN])) or "nothing"
        raise Unusable(f"lacks {', '.join(missing)}. It has {present}.")
    lengths: dict[str, int] = {}
    for name, wanted in shapes.items():
        shape = tuple(weights[name].shape)
        known = [lengths.get(size, size) if isinstance(size, str) else size for size in wanted]
        pairs = list(zip(known, shape, strict=False))
        if len(shape) != len(wanted) or any(isinstance(size, int) and size != length for size, length in pairs):
            needed = str(tuple(known)).replace("'", "")
            raise Unusable(f"has {name} in the shape {shape}, and it must be {needed}.")
        lengths |= {size: length for size, length in pairs if isinstance(size, str)}
