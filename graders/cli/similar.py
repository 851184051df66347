"""`bellmark similar`."""

from pathlib import Path

from graders.cli.status import print_list
from graders.config.starters import starter
from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder
from graders.gradebook.pages import SIMILARITY, refresh, write_similarity
from graders.gradebook.similarity import Code, similar_pairs
from graders.interactive.terminal import console
from reports.pages import render

_MOST_SHOWN = 50


def similar(out: Path) -> None:
    folder = Folder(out)
    book = Classbook(folder)
    lab = book.ledger.graded_lab()
    handed_in = [(r.result, folder.work(r.counted.hand_in).sources) for r in book.records if r.result and r.counted]
    blank = starter(lab)
    # Files that came with the starter and were never touched say nothing.
    sources = [{name: text for name, text in files.items() if text != blank.get(name)} for _, files in handed_in]
    codes = list(map(Code, sources))
    pairs = similar_pairs(codes, [Code(blank), Code(lab.textbook)])
    shown = [
        (
            pair.share,
            [
                (handed_in[index][0], sources[index], lines)
                for index, lines in zip((pair.first, pair.second), pair.lines(codes), strict=True)
            ],
        )
        for pair in pairs[:_MOST_SHOWN]
    ]
    names = [f"{pair.share:4.0%}  {handed_in[pair.first][0].id} and {handed_in[pair.second][0].id}" for pair in pairs]
    page = render("similarity.html", title=book.ledger.title, pairs=shown, rest=names[_MOST_SHOWN:], count=len(codes))
    write_similarity(book, page)
    refresh(folder)
    print_list("Similar pairs", names)
    console.print(
        f"Compared {len(codes)} submissions. No grade has changed. The page is {out / SIMILARITY}", soft_wrap=True
    )
