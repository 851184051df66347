"""`bellmark similar`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from graders.cli.options import ClassFolder
from graders.cli.status import print_list
from graders.config.starters import starter
from graders.errors import UserError
from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder
from graders.gradebook.outside_work import Work, earlier_work, labs_own
from graders.gradebook.pages import SIMILARITY, refresh, write_similarity
from graders.gradebook.similarity import Code, similar_pairs
from graders.interactive.terminal import console
from reports.pages import render

_MOST_SHOWN = 50


def similar(
    out: ClassFolder,
    earlier: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="Also compare with this folder, download or graded class. Can be repeated."),
    ] = None,
) -> None:
    folder = Folder(out)
    book = Classbook(folder)
    lab = book.ledger.graded_lab()
    if any(path.resolve() == out.resolve() for path in earlier or []):
        raise UserError(f"{out} is this class itself. Give --earlier another year's work.")
    counted = [(record.result, record.counted.hand_in) for record in book.records if record.result and record.counted]
    handed_in = [Work(result.id, folder.work(hand_in).sources, result) for result, hand_in in counted]
    old = [work for path in earlier or [] for work in earlier_work(lab, path)]
    blank = starter(lab)
    works = [_without_untouched_files(work, blank) for work in (*handed_in, *labs_own(lab), *old)]
    codes = [Code(work.sources) for work in works]
    count = len(handed_in)
    pairs = similar_pairs(codes[:count], [Code(blank), Code(lab.textbook)], outside=codes[count:])
    shown = []
    for pair in pairs[:_MOST_SHOWN]:
        sides = zip((works[pair.first], works[pair.second]), pair.lines(codes), strict=True)
        shown.append((pair, list(sides)))
    names = [f"{pair.share:4.0%}  {works[pair.first].label} and {works[pair.second].label}" for pair in pairs]
    outside = f"the lab's own solutions and {len(old)} earlier ones" if old else "the lab's own solutions"
    title = book.ledger.title
    page = render("similarity.html", title=title, pairs=shown, rest=names[_MOST_SHOWN:], count=count, outside=outside)
    write_similarity(book, page)
    refresh(folder)
    print_list("Similar pairs", names)
    console.print(f"Compared {count} submissions with each other, and with {outside}.", soft_wrap=True)
    console.print(f"No grade has changed. The page is {out / SIMILARITY}", soft_wrap=True)


def _without_untouched_files(work: Work, blank: dict[str, str]) -> Work:
    return replace(work, sources={name: text for name, text in work.sources.items() if text != blank.get(name)})
