"""Wraps the students' Bellmark as a wheel. No build tool is needed, so an installed Bellmark can do it too."""

import base64
import csv
import hashlib
import io
from importlib.metadata import version

from graders.kit.contents import Files
from graders.storage import digest, zipped

# What the student commands import, with the bounds of pyproject.toml.
LIBRARIES = """chardet>=7.8 gymnasium>=1.0 jinja2>=3.1 markdown-it-py>=3.0 matplotlib>=3.8
    msgspec>=0.19 numpy>=2.0 pillow>=10 psutil>=6.0 pygame-ce>=2.5.2 pygments>=2.17 pytest>=8.0 pyyaml>=6.0
    rich>=13.7 typer>=0.15,<0.29"""


def wheel(files: Files) -> tuple[str, bytes]:
    """Its file's name and content."""
    # pip passes over a wheel whose version is installed already, so each kit has a version of its own.
    release = f"0+kit{digest(sorted(files.items()))[:8]}"
    requirements = [*LIBRARIES.split(), f"hypothesis=={version('hypothesis')}"]
    about = {
        "METADATA": [
            "Metadata-Version: 2.1",
            "Name: bellmark",
            f"Version: {release}",
            "Summary: Bellmark's commands for students, with one lab",
            "Requires-Python: >=3.11",
            *(f"Requires-Dist: {requirement}" for requirement in requirements),
        ],
        "WHEEL": ["Wheel-Version: 1.0", "Generator: bellmark", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        "entry_points.txt": ["[console_scripts]", "bellmark = graders.cli:main_for_students"],
    }
    folder = f"bellmark-{release}.dist-info"
    files = files | {f"{folder}/{name}": "\n".join([*lines, ""]).encode() for name, lines in about.items()}
    record = io.StringIO()
    rows = [(name, _checksum(content), len(content)) for name, content in sorted(files.items())]
    csv.writer(record).writerows([*rows, (f"{folder}/RECORD", "", "")])
    return f"bellmark-{release}-py3-none-any.whl", zipped(files | {f"{folder}/RECORD": record.getvalue().encode()})


def _checksum(content: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
