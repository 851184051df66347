"""The examples of docs/marking.md, as they stand."""

import os
import sys
from pathlib import Path
from urllib.request import url2pathname

import pytest
from end_to_end.test_docs import blocks
from serving import Marker, Server, canvas_files
from support import eventually


@pytest.mark.long
def test_its_rubric_and_its_commands(empty_course):
    folder = empty_course.folder
    empty_course.write("course.yaml", f"lab: cartpole\n{blocks('docs/marking.md', 'yaml')[0]}")
    empty_course.grade(canvas_files())
    (folder / "lab6").symlink_to(empty_course.out)
    browser = empty_course.write("browser", f"#!{sys.executable}\nimport sys\nopen('opened', 'w').write(sys.argv[1])")
    browser.chmod(0o700)
    opened = folder / "opened"
    for command in blocks("docs/marking.md", "sh"):
        arguments = command.partition("bellmark serve")[2].replace("8765", "0").split()  # that port may be taken
        server = Server(*arguments, cwd=folder, env=os.environ | {"BROWSER": str(browser)})
        try:
            kim = Marker(server.post, question="behaviour")
            assert kim.tick("pushes", "too-long")["fields"]["behaviour"]["text"] == "4"
            if "--no-browser" not in arguments:
                address = eventually(lambda: opened.exists() and opened.read_text(), "the browser")
                assert server.token not in address
                assert server.address in Path(url2pathname(address.removeprefix("file://"))).read_text()
        finally:
            assert "Stopped" in server.stop()
