"""`%load_ext graders.notebook` gives a notebook `%check LAB`, which checks the code that has been run in it.

The checks run in a process of their own, so that nothing in the kernel bears on them, and they change nothing in it.
"""

import html
import json
import subprocess
import sys
from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import no_var_expand

# The page has styles of its own, which must not meet the notebook's. The frame grows with what is in it.
# Its links would lead to the notebook's address, so they scroll instead.
_FRAME = """<iframe title="Feedback" style="width: 100%; height: 600px; border: 0" srcdoc="{page}" onload="
const page = this.contentDocument.documentElement;
new ResizeObserver(() => {{ this.style.height = page.offsetHeight + 2 + 'px'; }}).observe(page);
page.addEventListener('click', (event) => {{
  const link = event.target.closest('a[href^=\\'#\\']');
  if (link) {{
    event.preventDefault();
    page.ownerDocument.getElementById(link.getAttribute('href').slice(1)).scrollIntoView();
  }}
}});
"></iframe>"""


def load_ipython_extension(shell: Any) -> None:
    failed: set[int] = set()  # by the number beside the cell

    def after_cell(result: Any) -> None:
        if not result.success:
            failed.add(result.execution_count)

    @no_var_expand
    def check(line: str) -> None:
        """%check LAB [--only ID]: run the grader's checks on the code that you have run, and show the feedback."""
        history = shell.history_manager.get_range(session=0, raw=True)
        cells = [{"run": number, "text": text, "failed": number in failed} for _, number, text in history]
        done = subprocess.run(
            # With -P, a file of the student's is not taken for a module of ours.
            [sys.executable, "-P", "-m", "graders.interactive.kernel_check"],
            input=json.dumps({"arguments": line, "cells": cells}).encode(),
            capture_output=True,
        )
        if done.returncode:
            raise UsageError(done.stderr.decode(errors="replace").strip())
        answer = json.loads(done.stdout)
        frame = _FRAME.format(page=html.escape(answer["page"]))
        shell.display_pub.publish({"text/html": frame, "text/plain": answer["text"]})

    shell.events.register("post_run_cell", after_cell)
    shell.register_magic_function(check)
