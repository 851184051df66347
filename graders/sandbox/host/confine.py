"""What the kernel lets a submission do: which files, which system calls, how much memory. Linux only."""

import contextlib
import ctypes
import errno
import os
import resource
import signal
import socket
import sysconfig
import zoneinfo
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import pyseccomp
from landlock import FSAccess, Ruleset, landlock_abi_version

from graders.sandbox.guest.libraries import ALWAYS_LOADED, Library, packages
from graders.sandbox.host.users import reserve_user
from graders.sandbox.wire import Limits

_OPEN_FILES = 32
_PR_SET_PDEATHSIG = 1

# Landlock, or the unprivileged user, decides which paths these may touch.
_FILE_CALLS = """open openat close read readv pread64 write writev pwrite64 lseek stat lstat fstat newfstatat statx
    access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 ftruncate fsync fdatasync dup dup2 dup3"""
_OWN_PROCESS_CALLS = """brk mmap munmap mremap mprotect madvise mbind futex exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack getpid gettid getuid geteuid getgid getegid uname
    getrandom getrusage times getrlimit sysinfo sched_yield sched_getaffinity clock_gettime clock_getres
    gettimeofday time nanosleep clock_nanosleep pause poll ppoll select pselect6"""
_FCNTL_COMMANDS = (0, 1, 2, 3, 1030)  # duplicating and reading flags; F_SETOWN would send signals
_IOCTL_REQUESTS = (0x5401, 0x5450, 0x5451)  # TCGETS, FIONCLEX, FIOCLEX


def readable_paths(libraries: Sequence[Library] = ALWAYS_LOADED) -> list[Path]:
    """The standard library and a few packages, one by one: their parent folders may hold the reference."""
    paths = [Path("/dev/null"), Path("/dev/urandom"), *map(Path, zoneinfo.TZPATH)]
    for folder in {sysconfig.get_path("stdlib"), str(Path(sysconfig.get_config_var("DESTSHARED")).parent)}:
        paths += [path for path in Path(folder).glob("*") if not path.name.endswith("-packages")]
    for spec in filter(None, map(find_spec, ["environments", *sorted(packages(libraries))])):
        paths += map(Path, spec.submodule_search_locations or [str(spec.origin)])
    paths += [Path(path) for library in libraries for path in library.paths]
    return [path for path in paths if path.exists()]


class Confinement:
    """Prepared once in the clean parent, and applied by each child to itself."""

    def __init__(self, scratch: Path, libraries: Sequence[Library], *, landlock: bool) -> None:
        self._ruleset = _ruleset(scratch, libraries) if landlock else None
        self.user: int | None = None
        self._reservation: socket.socket | None = None
        if not landlock:
            self.user, self._reservation = reserve_user()
        self._filter = _filter()
        self._prctl = ctypes.CDLL(None).prctl

    def apply(self, limits: Limits) -> None:
        with contextlib.suppress(OSError):  # short of memory, the system should end this process and not its judge
            Path("/proc/self/oom_score_adj").write_text("1000")
        if self._reservation is not None:
            self._reservation.close()  # the parent keeps it
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        for kind, most in (
            (resource.RLIMIT_AS, in_use + limits.memory_mb * 2**20),
            (resource.RLIMIT_FSIZE, limits.file_mb * 2**20),
            (resource.RLIMIT_CPU, int(2 * limits.run_cpu_seconds)),  # in case the watchdog is gone
            (resource.RLIMIT_NOFILE, _OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            ceiling = resource.getrlimit(kind)[1]
            most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
            resource.setrlimit(kind, (most, most))
        if self.user is not None:
            os.setgroups([])
            os.setgid(self.user)
            os.setuid(self.user)
        self._prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # after setuid, which clears it
        if self._ruleset is not None:
            ctypes.set_errno(0)  # the library takes a stale errno for a failure
            self._ruleset.apply()
            os.close(self._ruleset._fd)  # or the child could add rules for the next child
        # Only to itself, and not SIGKILL: the judge takes that for the machine's doing.
        itself = pyseccomp.Arg(0, pyseccomp.EQ, os.getpid())
        for call, position in (("kill", 1), ("tgkill", 2)):
            self._filter.add_rule(pyseccomp.ALLOW, call, itself, pyseccomp.Arg(position, pyseccomp.NE, signal.SIGKILL))
        self._filter.load()


def _ruleset(scratch: Path, libraries: Sequence[Library]) -> Ruleset:
    ctypes.set_errno(0)
    ruleset = Ruleset()
    version = landlock_abi_version()
    for path in readable_paths(libraries):
        ruleset.allow(path, rules=FSAccess.READ_FILE | FSAccess.READ_DIR if path.is_dir() else FSAccess.READ_FILE)
    write = FSAccess.WRITE_FILE | FSAccess.TRUNCATE if version >= 3 else FSAccess.WRITE_FILE
    ruleset.allow("/dev/null", rules=write)
    manage = FSAccess.MAKE_REG | FSAccess.MAKE_DIR | FSAccess.REMOVE_FILE | FSAccess.REMOVE_DIR
    ruleset.allow(scratch, rules=FSAccess.READ_FILE | FSAccess.READ_DIR | write | manage)
    return ruleset


def _filter() -> pyseccomp.SyscallFilter:
    allow = pyseccomp.ALLOW
    arg = pyseccomp.Arg
    equal = pyseccomp.EQ
    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EACCES))
    for call in (*_FILE_CALLS.split(), *_OWN_PROCESS_CALLS.split()):
        if call in ("open", "openat"):
            # Before version 3, Landlock lets O_RDONLY | O_TRUNC empty a file that may only be read.
            flags = 1 if call == "open" else 2
            for mask, wanted in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
                rules.add_rule(allow, call, arg(flags, pyseccomp.MASKED_EQ, mask, wanted))
        elif pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, call) >= 0:
            rules.add_rule(allow, call)
    rules.add_rule(allow, "prlimit64", arg(0, equal, 0), arg(2, equal, 0))  # reading only
    for command in _FCNTL_COMMANDS:
        rules.add_rule(allow, "fcntl", arg(1, equal, command))
    for request in _IOCTL_REQUESTS:
        rules.add_rule(allow, "ioctl", arg(1, equal, request))
    return rules
