"""Makes PyTorch fit the sandbox: on the CPU, on one thread, seeded, and with students' usual lines doing no harm.

Nothing here imports it unless the lab lists it.
"""

import io
import os
import random
import sys
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

_ENVIRONMENT = {
    "CUDA_VISIBLE_DEVICES": "",
    "MKL_CBWR": "AUTO",  # or the last digits of a product can depend on where in memory its arrays lie
    "TORCHDYNAMO_DISABLE": "1",  # torch.compile would start a compiler. It now returns what it is given
}


def import_ahead() -> None:
    os.environ.update(_ENVIRONMENT)
    import torch

    torch.set_num_threads(1)
    _use_it_once(torch)
    torch.set_num_threads = torch.set_num_interop_threads = _nothing
    # The checks hand over tensors on the CPU, also on a student's Mac.
    torch.cuda.is_available = torch.backends.mps.is_available = torch.mps.is_available = _no
    torch.accelerator.is_available = _no
    torch.seed = torch.random.seed = _seed_afresh
    loader = torch.utils.data.DataLoader
    loader.__init__ = _without_workers(loader.__init__)
    tensorboard = ModuleType("torch.utils.tensorboard")
    vars(tensorboard).update(SummaryWriter=_SummaryWriter, writer=tensorboard)
    sys.modules[tensorboard.__name__] = sys.modules[f"{tensorboard.__name__}.writer"] = tensorboard
    torch.utils.tensorboard = tensorboard


def seed(number: int) -> None:
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(number % 2**63)


def restore_defaults() -> None:
    """Undoes what an earlier submission in this process has switched."""
    if torch := sys.modules.get("torch"):
        torch.set_default_dtype(torch.float32)
        torch.set_default_device(None)
        torch.set_grad_enabled(True)
        torch.set_anomaly_enabled(False)
        if torch.are_deterministic_algorithms_enabled():
            torch.use_deterministic_algorithms(False)


def _use_it_once(torch: Any) -> None:
    """The first use imports a second's worth of modules, and reads about the processor in /proc and /sys."""
    network = torch.nn.Sequential(torch.nn.Conv2d(1, 2, 2), torch.nn.Flatten(), torch.nn.Linear(2, 2))
    optimizer = torch.optim.Adam(network.parameters())
    choices = torch.distributions.Categorical(logits=network(torch.zeros(2, 1, 2, 2)))
    optimizer.zero_grad()
    choices.log_prob(choices.sample()).sum().backward()
    optimizer.step()
    torch.save(network.state_dict(), io.BytesIO())


def _nothing(*_: Any, **__: Any) -> None:
    pass


def _no() -> bool:
    return False


def _seed_afresh() -> int:
    """In place of `torch.seed`, which reads the system's randomness itself."""
    number = random.SystemRandom().getrandbits(63)  # which follows from the run's seed
    seed(number)
    return number


def _without_workers(initialise: Callable[..., None]) -> Callable[..., None]:
    @wraps(initialise)
    def in_this_process(*arguments: Any, **options: Any) -> None:
        for name in ("num_workers", "persistent_workers", "prefetch_factor", "multiprocessing_context", "timeout"):
            options.pop(name, None)
        initialise(*arguments, **options)

    return in_this_process


class _SummaryWriter:
    """Logs nothing. TensorBoard's own writer needs a thread, and nobody would read its files."""

    __init__ = __exit__ = _nothing

    def __enter__(self) -> "_SummaryWriter":
        return self

    def __getattr__(self, name: str) -> Callable[..., None]:
        return _nothing
