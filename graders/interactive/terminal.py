"""Results and progress in a terminal. Everything is printed as plain text, never as markup."""

from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from reports import figures
from reports.model import CheckResult, Finding, Note
from reports.text import advice_text, finding_text

console = Console(markup=False, highlight=False, emoji=False)

_LOOKS = {
    "passed": ("✓", "green"),
    "partial": ("◐", "yellow"),
    "failed": ("✗", "red"),
    "skipped": ("–", "dim"),
    "error": ("!", "magenta"),
}


def progress_bar() -> Progress:
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def print_check(result: CheckResult) -> None:
    symbol, style = _LOOKS[result.status]
    heading = f"{symbol} {result.id}: {result.title}"
    console.print(Text(f"{heading:<74} {result.points:>4g} / {result.max_points:g}", style), soft_wrap=True)
    if result.summary:
        print_indented(result.summary)
    if result.for_staff:  # only the staff have a Bellmark that runs such a check
        print_indented(f"For staff only: {result.for_staff}")
    remarks: list[Finding | Note] = [*result.findings, *result.notes]
    for item in remarks:
        print_remark(item)
    for advice in result.advice:
        print_indented(advice_text(advice))
    if result.message or result.notes:
        console.print()


def print_remark(item: Finding | Note) -> None:
    print_indented(finding_text(item) if isinstance(item, Finding) else f"Note: {item.text}")


def print_indented(text: str) -> None:
    if console.is_terminal:
        console.print(Padding(Text(text), (0, 0, 0, 2), expand=False))
    else:
        console.print("  " + text.replace("\n", "\n  "), soft_wrap=True)


def print_table(table: figures.TableFigure) -> None:
    shown = Table(*table.header, title=table.title, title_justify="left", caption=table.caption or None, box=None)
    for row in table.rows:
        shown.add_row(*map(Text, row))
    console.print(shown)
