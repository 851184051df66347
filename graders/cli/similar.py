"""`bellmark similar`."""

from graders.cli.options import ClassFolder
from graders.cli.status import print_list
from graders.config.starters import starter
from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder
from graders.gradebook.pages import SIMILARITY, refresh, write_similarity
from graders.gradebook.similarity import Code, similar_pairs
from graders.interactive.terminal import console
from reports.pages import render

_MOST_SHOWN = 50


def similar(out: ClassFolder) -> None:
    folder = Folder(out)
    book = Classbook(folder)
    lab = book.ledger.graded_lab()
    handed_in = [(r.result, folder.work(r.counted.hand_in).sources) for r in book.records if r.result and r.counted]
    results = [result for result, _ in handed_in]
    blank = starter(lab)
    # Files that came with the starter and were never touched say nothing.
    sources = [{name: text for name, text in files.items() if text != blank.get(name)} for _, files in handed_in]
    codes = list(map(Code, sources))
    pairs = similar_pairs(codes, [Code(blank), Code(lab.textbook)])
    shown = []
    for pair in pairs[:_MOST_SHOWN]:
        sides = []
        for index, lines in zip((pair.first, pair.second), pair.lines(codes), strict=True):
            sides.append((results[index], sources[index], lines))
        shown.append((pair.share, sides))
    names = [f"{pair.share:4.0%}  {results[pair.first].id} and {results[pair.second].id}" for pair in pairs]
    page = render("similarity.html", title=book.ledger.title, pairs=shown, rest=names[_MOST_SHOWN:], count=len(codes))
    write_similarity(book, page)
    refresh(folder)
    print_list("Similar pairs", names)
    console.print(
        f"Compared {len(codes)} submissions. No grade has changed. The page is {out / SIMILARITY}", soft_wrap=True
    )
