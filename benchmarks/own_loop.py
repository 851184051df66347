"""A student's own PyTorch loop in a graded run, against the same loop on bare Gymnasium.

    python -m benchmarks.own_loop

The graded run's time is that of the judge and the sandbox together: the fork, the import of the student's file, the
judge's replay of every step, and its tests. Both make the whole budget. Neither counts importing PyTorch.

It then grades two costly honest submissions of each template: a large network, and a loop that does not learn.
"""

import os
import runpy
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium
import psutil

from benchmarks.templates import MOST_CPU_SECONDS, MOST_MEGABYTES
from benchmarks.timing import grading, verdict
from graders.calibration.variants import REFERENCE, Variant
from graders.distribution.scaffold.template_labs import template_lab
from graders.engine import tasks
from graders.engine.student import Job, Substitutions
from graders.sandbox.host.isolation import strongest
from graders.sandbox.host.launcher_pool import close_launchers, warm_up

TARGET = 1.2
ROUNDS = 5
LOOPS = {"reinforce": ("Policy", "CartPole-v1", 200), "dqn": ("QNetwork", "bellmark/Puck-v0", 50)}
PLOTS = {"import gymnasium\n": "import gymnasium\nimport matplotlib.pyplot as plt\nfrom tqdm import tqdm\n"}
COSTLY = {
    "reinforce": [
        Variant(
            "two layers of 256, with plots",
            {"32), nn.Tanh(), nn.Linear(32, n_": "256), nn.ReLU(), nn.Linear(256, 256), nn.ReLU(), nn.Linear(256, n_"}
            | {"LEARNING_RATE = 0.01": "LEARNING_RATE = 0.001"}
            | PLOTS,
        ),
        Variant("too slow to learn", {"LEARNING_RATE = 0.01": "LEARNING_RATE = 0.0005"}),
    ],
    "dqn": [
        Variant(
            "three layers, updates at every step, with plots",
            {"nn.Linear(64, 64),": "nn.Linear(64, 256), nn.ReLU(), nn.Linear(256, 64),", "EVERY = 2 ": "EVERY = 1 "}
            | PLOTS,
        ),
        Variant("too slow to learn", {"LEARNING_RATE = 0.002": "LEARNING_RATE = 0.00005", "EVERY = 2 ": "EVERY = 1 "}),
    ],
}


def cpu_of_all() -> float:
    """Of this process, its clean parents, and the sandboxes that they have ended."""
    total = time.process_time()
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:4])
    return total


def measure(name: str) -> None:
    import torch

    lab = template_lab(name)
    network, world, max_steps = LOOPS[name]
    budget = lab.check("learning").learning.budget
    code = runpy.run_path(str(lab.material("reference") / f"{name}.py"))
    job = Job(lab, REFERENCE.submission(lab), strongest(), whole_budget=True)
    warm_up(job.setup())

    def bare(seed: int) -> None:
        torch.manual_seed(seed)
        env = gymnasium.make(world, max_episode_steps=max_steps)
        env.reset(seed=seed)
        code["train"](env, code[network](4, int(env.action_space.n)), budget)

    def graded(seed: int) -> None:
        assert tasks.train(job, "learning", Substitutions(), seed, False).checked().run

    times = {bare: [], graded: []}
    for seed in range(ROUNDS):
        for run, some in times.items():
            began = cpu_of_all()
            run(seed)
            some.append(cpu_of_all() - began)
    close_launchers()
    alone, ours = (sorted(some)[ROUNDS // 2] for some in times.values())
    print(
        f"{name}, {budget:,} steps, the median of {ROUNDS}: {ours:.2f} CPU-seconds graded, "
        f"{alone:.2f} on bare Gymnasium, {ours / alone:.2f}× (target {TARGET}×, {verdict(ours / alone <= TARGET)})"
    )


def cost_of_grading(name: str, variant: Variant) -> None:
    lab = template_lab(name)
    with TemporaryDirectory() as folder:
        for file, source in variant.submission(lab).sources.items():
            Path(folder, file).write_text(source)
        cost = grading(lab.folder, Path(folder), "--jobs", 1, watch=True)
    is_cheap = cost.cpu <= MOST_CPU_SECONDS and cost.memory <= MOST_MEGABYTES
    print(f"{name}, {variant.name}: {cost.cpu:.0f} CPU-seconds, {cost.memory:.0f} MB ({verdict(is_cheap)})", flush=True)


if __name__ == "__main__":
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    for template in LOOPS:
        measure(template)
        for costly in COSTLY[template]:
            cost_of_grading(template, costly)
