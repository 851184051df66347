"""How much a hosted grader's container can do at once. It sees all that its host has, and may use little."""

from contextlib import suppress
from pathlib import Path

from graders.config.settings import Settings
from graders.engine.pools import cores

_MOST_JOBS = 2
_OWN_MB = 400  # the grader, a judge and a clean parent
_LIBRARIES_MB = 400  # a lab's own, such as PyTorch
_MEMORY_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def memory_needed_mb(settings: Settings, jobs: int = 1) -> int:
    """For every job's submission to be able to use all that the lab allows."""
    libraries = _LIBRARIES_MB if settings.libraries else 0
    return jobs * (settings.limits.memory_mb + _OWN_MB + libraries)


def default_jobs(settings: Settings) -> int:
    jobs = min(cores(), _MOST_JOBS)
    for file in _MEMORY_LIMITS:
        with suppress(OSError, ValueError):  # it says "max" if there is no limit
            if int(file.read_text()) < memory_needed_mb(settings, jobs) * 2**20:
                return 1
    return jobs
