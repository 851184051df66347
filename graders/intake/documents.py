"""Which files of a hand-in are kept for staff to read."""

from graders.intake.listing import File

MOST_DOCUMENTS = 30
MOST_DOCUMENT_BYTES = 100 * 2**20
REPORTS = (".pdf", ".docx", ".doc", ".odt", ".rtf")
TEXTS = (".md", ".txt", ".tex", ".html", ".htm", ".ipynb")  # kept as .txt, so that a browser runs nothing in them
_PICTURES = (".png", ".jpg", ".jpeg", ".gif")
_KINDS = (*REPORTS, *TEXTS, *_PICTURES)


def documents_in(files: list[File]) -> list[File]:
    """The reports, texts and pictures among the files, with the likeliest report first."""
    found = [file for file in files if file.suffix in _KINDS and file.name not in ("handout.md", "handout.html")]
    return sorted(found, key=lambda file: (_KINDS.index(file.suffix), file.path))
