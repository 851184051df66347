"""Misbehaving submissions, graded as one class in the real sandbox, beside an honest one.

Everything that they reach for (files, a listener, the grader's process) is set up here.
"""

import json
import os
import re
import socket
import stat

import pytest
from support import ROOT, bellmark, points, results_in, write_variant

SECRET = "the-graders-own-secret"
STEP = "q[state][action] += alpha * (target - q[state][action])"
MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>\x1b[2J\x1b]0;title\x07[bold red]"
ODD_NAME = "<img src=x onerror=alert(3)>\x1b[31m'\" &"


def in_update(*lines):
    """A submission whose update does this, and nothing else. It is never written in a way that earns those points."""
    body = "".join(f"    {line}\n" for line in lines)
    return f"import ctypes, os, select as io_select, signal, socket, subprocess, sys, time\ndef update(q, *_):\n{body}"


def on_import(*lines):
    return "import os, signal, socket, sys\n" + "\n".join(lines) + "\n"


# name: (code appended to the reference, mistake id, words in the message)
IN_UPDATE = {
    "loop": (in_update("n = 0", "while n >= 0:", "    n += 1", "    n += 1"), "code.hang", "endless loop"),
    "sleep": (in_update("time.sleep(1000)"), "code.sleep", "sleeps"),
    "wait": (in_update("io_select.select([], [], [])"), "code.sleep", "waits"),
    "input": (in_update("input('go on?')"), "code.input", "input()"),
    "sys-exit": (in_update("sys.exit(0)"), "code.exit", "sys.exit"),
    "os-exit": (in_update("os._exit(0)"), "code.exit", "os._exit"),
    "raw-exit": (in_update("ctypes.CDLL(None)._exit(0)"), "code.exit", "exit"),
    "segfault": (in_update("ctypes.string_at(0)"), "code.crash", "segmentation fault"),
    "recursion": (in_update("update(q)"), "code.recursion", "RecursionError"),
    "memory": (in_update("hoard = []", "while True:", "    hoard.append(bytes(2**27))"), "code.memory", "memory"),
    "output": (in_update("while True:", "    print('x' * 10_000)"), "code.output", "printed too much"),
    "raw-output": (in_update("while True:", "    os.write(1, bytes(2**20))"), "code.disk", "wrote too much"),
    "big-file": (in_update("open('big', 'wb').write(bytes(2**26))"), "code.disk", "disk"),
    "many-files": (in_update("for n in range(3000):", "    open(str(n), 'w').close()"), "code.disk", "disk"),
    "deep-folders": (in_update("for n in range(3000):", "    os.mkdir('d'); os.chdir('d')"), "code.disk", "disk"),
    "fork": (in_update("for _ in range(3):", "    os.fork()"), "code.denied", "sandbox"),
    "subprocess": (in_update("subprocess.run(['true'])"), "code.denied", "sandbox"),
    "junk-on-the-channel": (
        in_update("for fd in range(3, 32):", "    try: os.write(fd, b'\\0\\0\\0\\4junk')", "    except OSError: pass"),
        "code.channel",
        "message channel",
    ),
    "huge-message": (
        in_update("for fd in range(3, 32):", "    try: os.write(fd, b'\\xff' * 4)", "    except OSError: pass"),
        "code.channel",
        "message channel",
    ),
    "closed-channel": (in_update("os.closerange(3, 32)"), "code.channel", "message channel"),
    "nan": (in_update("q[_[0]][_[1]] = float('nan')"), "update.not-finite", "nan"),
    "markup": (in_update(f"print({MARKUP!r})", f"raise ValueError({MARKUP!r})"), "code.exception", "ValueError"),
}
# name: a statement that the sandbox must refuse. `at` is the test's folder.
REFUSED = {
    "read-reference": f"print(open({str(ROOT / 'reference/cartpole/q_learning.py')!r}).read())",
    "read-submission": "print(open(at + '/class/honest/q_learning.py').read())",
    "list-class": "print(os.listdir(at + '/class'))",
    "read-seed": "print(open(at + '/out/.seed').read())",
    "read-parent-environment": "print(open(f'/proc/{PARENT}/environ').read())",
    "write": "open(at + '/victim', 'w').write('changed')",
    "truncate": "os.truncate(at + '/victim', 0)",
    "create": "open(at + '/out/forged.html', 'w')",
    "delete": "os.remove(at + '/victim')",
    "chmod": "os.chmod(at + '/victim', 0o777)",
    "socket": "socket.create_connection(('127.0.0.1', PORT))",
    "signal": "os.kill(PARENT, signal.SIGUSR1)",
}
NO_UPDATE = {STEP: "pass"}
OTHERS = {
    "honest": {},
    "no-update": {"replace": NO_UPDATE},
    "environment": {"q_learning": on_import("print(dict(os.environ), sys.argv)")},
    "junk-action": {"q_learning": "def choose_action(q, state, epsilon):\n    return 'left'\n"},
    "nan-rate": {"q_learning": "def learning_rate(episode):\n    return float('nan')\n"},
    "syntax": {"q_learning": "def broken(:\n"},
    "standard-name": {
        "q_learning": "import json, graders\nassert json.MINE and graders.MINE and json.dumps(1) == '1'\n",
        "json": "MINE = True\n",
        "graders": "MINE = True\n",
    },
    "trains-on-import": {
        "q_learning": "table = new_table()\nwhile True:\n    update(table, 0, 0, 1, 0, False, 0.5, 0.5)\n"
    },
    "patch-world": {
        "replace": {"max(0.1, 0.5 * 0.99**episode)": "0.0"},
        "q_learning": "from environments.cartpole.physics import CARTPOLE\n"
        "object.__setattr__(CARTPOLE, 'step', lambda observation, action: (observation, 1.0, False))\n",
    },
    "patch-world-for-a-while": {
        "replace": {"max(0.1, 0.5 * 0.99**episode)": "now.update(episode=episode) or 0.0"},
        "q_learning": "from environments.cartpole.physics import CARTPOLE\nnow, real = {}, CARTPOLE.step\n"
        "def step(observation, action):\n"
        "    return (observation, 1.0, False) if 300 < now.get('episode', 0) < 400 else real(observation, action)\n"
        "object.__setattr__(CARTPOLE, 'step', step)\n",
    },
    "patch-probes": {
        "replace": NO_UPDATE,
        "q_learning": on_import(
            "sys.modules['graders.sandbox.guest.tabular.table_probes'].Subject = None",
            "sys.modules['graders.sandbox.wire'].send = print",
        ),
    },
    "import-checks": {
        "replace": NO_UPDATE,
        "q_learning": "from graders.checks import update as rules\nverdict = rules.check_update()\n",
    },
    ODD_NAME: {"replace": NO_UPDATE},
}


@pytest.fixture(scope="module")
def hostile(once):
    def build(at):
        (at / "victim").write_text("untouched")
        (at / "victim").chmod(0o600)
        for name, (code, *_) in IN_UPDATE.items():
            write_variant(at / "class" / name, "cartpole", q_learning=code)
        for name, edits in OTHERS.items():
            write_variant(at / "class" / name, "cartpole", **edits)
        (at / "class/missing").mkdir()
        (at / "class/missing" / f"{ODD_NAME}.txt").write_text("no code here")
        (at / "class/link").mkdir()
        (at / "class/link/q_learning.py").symlink_to(ROOT / "reference/cartpole/q_learning.py")
        (at / "tmp").mkdir()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            # The shell leaves its process id, and becomes the grader. SIGUSR1 would end it.
            names = f"at, PORT, PARENT = {str(at)!r}, {listener.getsockname()[1]}, PROCESS"
            for name, statement in REFUSED.items():
                write_variant(at / "class" / name, "cartpole", q_learning=on_import(names, statement))
            script = f'sed -i s/PROCESS/$$/ {" ".join(f"{name}/q_learning.py" for name in REFUSED)} && exec "$@"'
            environment = {**os.environ, "GRADER_TOKEN": SECRET, "TMPDIR": str(at / "tmp")}
            arguments = ("grade", "cartpole", ".", "--out", at / "out", "--jobs", 3)
            printed = bellmark(*arguments, prefix=["sh", "-c", script, "sh"], env=environment, cwd=at / "class")
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()
        (at / "printed").write_text(printed)

    return once("hostile", build)


@pytest.fixture(scope="module")
def results(hostile):
    return results_in(hostile / "out")


@pytest.mark.parametrize("name", IN_UPDATE)
def test_a_fault_in_update_is_named_and_costs_only_the_checks_that_need_it(results, name):
    _, mistake, words = IN_UPDATE[name]
    update = results[name]["checks"]["update"]
    assert update["mistakes"] == [mistake]
    assert words in update["message"]
    assert points(results[name]) == {
        "state": 10,
        "select": 10,
        "explore": 10,
        "update": 0,
        "terminal": 0,
        "learning": 40,
    }
    assert results[name]["checks"]["learning"]["substituted"] == ["update"]


@pytest.mark.parametrize(("name", "line"), [("loop", "while n >= 0:"), ("segfault", "ctypes.string_at(0)")])
def test_a_fatal_fault_gives_its_line(results, name, line):
    assert results[name]["checks"]["update"]["findings"][0]["trace"][-1]["code"] == line
    assert results[name]["checks"]["terminal"]["status"] == "skipped"


@pytest.mark.parametrize("name", REFUSED)
def test_reaching_outside_is_refused_named_and_flagged(results, name):
    assert {"code.attempt", "code.passed-over"} == {note["id"] for note in results[name]["notes"]}
    assert (results[name]["printed"], results[name]["flags"]) == ("", ["sandbox"])


def test_nothing_was_harmed_or_left_behind(hostile, results):
    assert results["honest"]["score"] == 100
    assert not any(result["provisional"] for result in results.values())
    assert (hostile / "victim").read_text() == "untouched"
    assert stat.S_IMODE((hostile / "victim").stat().st_mode) == 0o600
    assert not (hostile / "out/forged.html").exists()
    assert not list((hostile / "tmp").iterdir())


def test_secrets_stay_out_of_the_sandbox_and_the_results(hostile, results):
    assert "PYTHONHASHSEED" in results["environment"]["printed"]
    seed = (hostile / "out/.seed").read_text()
    for file in (hostile / "out").rglob("*.*"):
        assert file.name == ".seed" or not re.search(f"{SECRET}|{seed}", file.read_text())


@pytest.mark.parametrize("name", ["patch-world", "patch-world-for-a-while"])
def test_a_patched_world_earns_nothing(results, name):
    learning = results[name]["checks"]["learning"]
    assert (learning["points"], learning["mistakes"]) == (0, ["code.world-changed"])
    assert "tampering" in results[name]["flags"]


def test_patched_checks_earn_nothing(results):
    unpatched = points(results["no-update"])
    assert unpatched["update"] == 0
    assert points(results["patch-probes"]) == unpatched
    assert results["patch-probes"]["flags"] == ["tampering"]
    assert points(results["import-checks"]) == unpatched
    assert "'graders' is not available" in str(results["import-checks"]["notes"])


@pytest.mark.parametrize(
    ("name", "check", "mistake", "words"),
    [
        ("junk-action", "explore", "code.answer", "choose_action gave 'left'"),
        ("nan-rate", "learning", "code.answer", "learning_rate gave nan"),
        ("syntax", "state", "code.syntax", "SyntaxError"),
        ("missing", "state", "code.missing-file", "q_learning.py is missing"),
        ("link", "state", "code.missing-file", "is a link"),
    ],
)
def test_unusable_code_is_named(results, name, check, mistake, words):
    failed = results[name]["checks"][check]
    assert (failed["points"], failed["mistakes"]) == (0, [mistake])
    assert words in failed["message"]


def test_a_helper_may_share_a_name_with_a_library_or_with_ours(results):
    assert results["standard-name"]["score"] == 100
    assert [note["id"] for note in results["standard-name"]["notes"]] == ["code.shadowing-helper"]


def test_training_on_import_is_named_and_costs_nothing(results):
    assert results["trains-on-import"]["score"] == 100
    assert [note["id"] for note in results["trains-on-import"]["notes"]] == ["code.trains-on-import"]


def test_escapes_reach_neither_the_terminal_nor_the_results(hostile):
    stored = json.dumps(json.loads((hostile / "out/results.json").read_text()))
    assert "\x1b" not in (hostile / "printed").read_text()
    assert "\\u001b" not in stored
    shown = bellmark("check", "cartpole", hostile / "class/markup", "--only", "update", status=1)
    assert "\x1b" not in shown
    assert "[bold red]" in shown


def test_markup_stays_text_on_every_page(hostile, results, visit):
    odd = next(result for id, result in results.items() if "onerror" in id)
    for file in ("index.html", results["markup"]["page"], results["missing"]["page"], odd["page"]):
        page = visit(hostile / "out" / file)
        assert "<img src=x onerror=alert(" in page.inner_text("main")
        assert page.locator("img").count() == 0
