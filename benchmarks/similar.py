"""How often `similar` takes independent work for a copy of the lab's own. `python -m benchmarks.similar`"""

from pathlib import Path

from graders.config.lab import PACKAGE, Lab, built_in_labs, find_lab
from graders.config.starters import starter
from graders.gradebook.outside_work import earlier_work, labs_own
from graders.gradebook.similarity import Code, similar_pairs

SOLUTIONS = Path(__file__).parent / "unseen_solutions"
TEMPLATES = PACKAGE / "distribution/scaffold/labs"


def matches(lab: Lab, written: list[Code], own: list[Code]) -> int:
    """Each is compared alone, so that no class shows what is common. That is the worst case."""
    given = [Code(starter(lab)), Code(lab.textbook)]
    return sum(bool(similar_pairs([code], given, own)) for code in written)


def main() -> None:
    print("| Lab | Independent solutions | Taken for a copy | Copies of the lab's own | Found |\n|---|---|---|---|---|")
    for folder in sorted(path for path in SOLUTIONS.iterdir() if path.is_dir()):
        lab = find_lab(folder.name if folder.name in built_in_labs() else str(TEMPLATES / folder.name))
        written = [Code(work.sources) for work in earlier_work(lab, folder)]
        own = [Code(work.sources) for work in labs_own(lab)]
        print(f"| {lab.name} | {len(written)} | {matches(lab, written, own)} | {len(own)} | {matches(lab, own, own)} |")


if __name__ == "__main__":
    main()
