import re

import pytest
from support import ROOT

TEMPLATES = ROOT / "graders/distribution/scaffold/labs"


@pytest.mark.parametrize("template", sorted(file.parent.name for file in TEMPLATES.glob("*/lab.yaml")))
def test_a_handouts_commands_have_the_name_that_the_author_chose(template):
    handout = (TEMPLATES / template / "handout.md").read_text(encoding="utf-8")
    assert set(re.findall(r"bellmark (?:check|train|play|pack) ({{ name }}|\w+)", handout)) == {"{{ name }}"}
