"""How much a hosted grader's container can do at once. It sees all that its host has, and may use little."""

from contextlib import suppress
from pathlib import Path

from graders.engine.pools import cores
from graders.sandbox.wire import Limits

_MOST_JOBS = 2
_OWN_MB = 400  # the grader, a judge and a clean parent
_MEMORY_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def memory_needed_mb(limits: Limits, jobs: int = 1) -> int:
    """For every job's submission to be able to use all that the lab allows."""
    return jobs * (limits.memory_mb + _OWN_MB)


def default_jobs(limits: Limits) -> int:
    jobs = min(cores(), _MOST_JOBS)
    for file in _MEMORY_LIMITS:
        with suppress(OSError, ValueError):  # it says "max" if there is no limit
            if int(file.read_text()) < memory_needed_mb(limits, jobs) * 2**20:
                return 1
    return jobs
