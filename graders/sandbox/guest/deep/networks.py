"""Makes the checks' small networks, and looks into the student's own."""

from typing import Any

from msgspec import Struct
from numpy.typing import NDArray

from graders.sandbox.guest.code import Code
from graders.sandbox.guest.console import Stopped

_ROWS = 64


def new_linear(weight: NDArray[Any], bias: NDArray[Any]) -> Any:
    import torch

    layer = torch.nn.Linear(weight.shape[1], weight.shape[0])
    layer.load_state_dict({"weight": torch.tensor(weight), "bias": torch.tensor(bias)})
    return layer


def new_sgd(networks: list[Any], rate: float) -> Any:
    """Plain gradient descent, which counts its steps in `steps`."""
    import torch

    optimizer = torch.optim.SGD([parameter for network in networks for parameter in network.parameters()], lr=rate)
    optimizer.steps = 0

    def count(*_: Any) -> None:
        optimizer.steps += 1

    optimizer.register_step_post_hook(count)
    return optimizer


def new_network(code: Code, name: str, inputs: int, outputs: int) -> Any:
    import torch

    network = code.find(name)(inputs, outputs)
    if not isinstance(network, torch.nn.Module):
        raise Stopped("answer", f"{name} must be a torch.nn.Module, but it gave a {type(network).__name__}.")
    return network


class Behaviour(Struct):
    """Each list of outputs has a row for each input."""

    outputs: list[list[float]]
    again: list[list[float]]  # for the same inputs
    alone: list[list[float]]  # for the first few inputs, each in a batch of its own
    has_gradient: bool
    unlisted_tensors: int  # that shape the outputs and have a gradient, but are not among `parameters()`
    # With random weights, under which no network's outputs are small or of one sign by chance:
    scrambled: list[list[float]]
    scrambled_between: list[list[float]]  # for the points halfway between each input and the next


def behaviour(code: Code, name: str, inputs: int, outputs: int) -> Behaviour:
    import torch

    network = new_network(code, name, inputs, outputs)

    def outputs_for(batch: Any) -> list[list[float]]:
        result = network(batch.clone())
        wanted = (len(batch), outputs)
        if not isinstance(result, torch.Tensor) or result.shape != wanted:
            given = f"shape {tuple(result.shape)}" if isinstance(result, torch.Tensor) else type(result).__name__
            raise Stopped("shape", f"{name} gave {given} for a batch of {len(batch)}, where {wanted} is expected.")
        rows: list[list[float]] = result.double().tolist()
        return rows

    batch = torch.randn(_ROWS, inputs, generator=torch.Generator().manual_seed(0))
    first = outputs_for(batch)
    if all(row == first[0] for row in first):  # as when the last layer starts at 0, which training soon changes
        _train_a_little(network, batch)
        first = outputs_for(batch)
    again = outputs_for(batch)
    result = network(batch.clone())
    unlisted = _leaves(result) - {id(parameter) for parameter in network.parameters()}
    try:
        alone = [outputs_for(row.unsqueeze(0))[0] for row in batch[:4]]
    except ValueError:  # how batch normalisation refuses a single row
        alone = outputs_for(batch[:4])

    scrambled = []
    between = []
    generator = torch.Generator().manual_seed(1)
    for _ in range(4):
        with torch.no_grad():
            for parameter in network.parameters():
                parameter.normal_(generator=generator)
        scrambled += outputs_for(batch)
        between += outputs_for((batch + batch.roll(-1, 0)) / 2)
    return Behaviour(first, again, alone, result.requires_grad, len(unlisted), scrambled, between)


def _train_a_little(network: Any, batch: Any) -> None:
    """One step towards random outputs. A network whose weights are all 0 still ignores its input afterwards."""
    import torch

    result = network(batch.clone())
    parameters = list(network.parameters())
    if result.requires_grad and parameters:
        wanted = torch.randn(result.shape, generator=torch.Generator().manual_seed(2))
        ((result - wanted) ** 2).mean().backward()
        torch.optim.Adam(parameters, lr=0.1).step()


def _leaves(result: Any) -> set[int]:
    """The ids of the tensors into which a gradient of this result would flow."""
    found = set()
    seen = set()
    waiting = [result.grad_fn]
    for node in waiting:  # which grows on the way
        if node is not None and node not in seen:
            seen.add(node)
            waiting += [following for following, _ in node.next_functions]
            if hasattr(node, "variable"):
                found.add(id(node.variable))
    return found
