"""Step 2: see how the table was read, and correct it."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from treeprimer import show
from treeprimer.core.formats import plural
from treeprimer.core.table import Table
from treeprimer.reading.files.encodings import ENCODINGS, encoding_name
from treeprimer.reading.result import Column, Doubt, Merge, Options, Reading
from treeprimer.views.actions import button, toolbar
from treeprimer.views.base.guides import more
from treeprimer.views.base.markup import Child, Html, el, join
from treeprimer.workbench.bench import Bench
from treeprimer.workbench.results.parts import (
    aside,
    bullets,
    callout,
    choice,
    fields,
    listing,
    menu,
    page_of,
    pager,
    say,
)
from treeprimer.workbench.results.wording import KINDS, range_of, size_of
from treeprimer.workbench.steps import mend, order

ROWS_A_PAGE = 10
COLUMNS_A_PAGE = 40
MOST_DOUBTS = 4
MOST_MERGES = 5


def columns_shown(bench: Bench) -> tuple[range, Html | None]:
    """The current page of a wide table's columns, and the buttons that turn it."""
    total = len(bench.source.table.columns)
    shown = page_of(total, COLUMNS_A_PAGE, bench.whole("columns", total))
    return shown, pager("columns", shown, total, COLUMNS_A_PAGE, "columns")


def head(bench: Bench) -> Html:
    source, reading = bench.source, bench.source.reading
    shown, column_pager = columns_shown(bench)
    columns = reading.columns[shown.start : shown.stop]
    gaps, is_file = sum(column.gaps for column in reading.columns), source.data is not None
    missing = plural(gaps, "missing value") if gaps else "no missing values"
    names = [column.name for column in columns]
    rows = [
        (
            column.name,
            menu(f"kind:{column.name}", KINDS, column.kind, f"Kind of {column.name}")
            if is_file
            else KINDS[column.kind],
            _range(source.table, column.name),
            f"{column.distinct:,}",
            f"{column.gaps:,}" if column.gaps else "none",
        )
        for column in columns
    ]
    tidied = [(el("strong", column.name), remarks) for column in columns if (remarks := _remarks(column))]
    return join(
        doubts(reading.questions, lambda options: {"read": options}) or mend.suggestions(bench, names),
        say(el("strong", size_of(source.table)), f", with {missing}."),
        source.credit and aside(str(source.credit)),
        _layout(reading) if is_file else None,
        (say("Left out of the table:"), bullets(reading.skipped)) if reading.skipped else None,
        _rows(bench, names),
        el("h3", "Columns"),
        listing("Columns", ("Column", "Kind", "Range", "Different values", "Missing"), rows),
        column_pager,
        mend.form(bench, names) if is_file else None,
        order.form(bench, names),
        (el("h3", "What was tidied"), bullets(tidied)) if tidied else None,
        toolbar(button("Undo my corrections", {"read": None}, "undo")) if reading.options else None,
    )


def doubts(questions: tuple[Doubt, ...], change: Callable[[Options], Mapping[str, object]]) -> Html | None:
    """`change` turns a way of reading the file into the choice that its button makes."""
    if not questions:
        return None
    asked = [
        (
            say(doubt.cause),
            toolbar(
                button(one.label, change(one.options), f"doubt:{d}:{c}")
                for c, one in enumerate(doubt.choices)
            ),
        )
        for d, doubt in enumerate(questions[:MOST_DOUBTS])
    ]
    heading = say(el("strong", f"{plural(len(questions), 'thing')} to settle before you go on"))
    return callout("warn", heading, asked)


def _layout(reading: Reading) -> Html:
    """The sheet or the encoding, and the row that names the columns."""
    headers = {row: f"Row {row}: {', '.join(filter(None, cells))[:48]}" for row, cells in reading.preview}
    headers |= {0: "None: the columns have no names"}
    headers.setdefault(reading.header, f"Row {reading.header}")
    sheets = {name: name for name in reading.sheets}
    encodings = {name: encoding_name(name) for name in (*ENCODINGS, reading.encoding) if name}
    return fields(
        choice("Sheet", "sheet", sheets, reading.sheet) if len(sheets) > 1 else None,
        choice("Encoding", "encoding", encodings, reading.encoding) if reading.encoding else None,
        choice("Header row", "header", headers, reading.header),
    )


def _rows(bench: Bench, columns: list[str]) -> Html:
    table, numbers = bench.source.table, bench.source.reading.rows
    shown, gap = (
        page_of(len(table), ROWS_A_PAGE, bench.whole("page", len(table))),
        el("span", "missing", cls="tp-bench__gap"),
    )
    rows = [[str(numbers[i]), *(_short(table.text(name, i)) or gap for name in columns)] for i in shown]
    return join(
        listing("Rows", ["Row", *columns], rows, "tp-bench__rows"),
        pager("page", shown, len(table), ROWS_A_PAGE, "rows"),
    )


def _range(table: Table, column: str) -> Html:
    """A line can break between the two ends of a range, but not within either."""
    text = range_of(table, column)
    if table.kind(column) == "category":
        return join(text)
    low, to, high = text.partition(" to ")
    return el("span", el("span", low + to.rstrip()), " ", el("span", high), cls="tp-bench__range")


def _short(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def _remarks(column: Column) -> list[Child]:
    merges = [_merge(column, merge) for merge in column.merges[:200]]
    if len(merges) > MOST_MERGES:
        merges = [more(f"{len(column.merges):,} values have several spellings", merges)]
    unit = [f"Numbers are shown without their unit, {column.unit}."] if column.unit else []
    return [*(el("div", note) for note in (*column.notes, *unit)), *merges]


def _merge(column: Column, merge: Merge) -> Html:
    spellings = show.listed((f"“{spelling}”" for spelling in merge.spellings), most=6)
    words, action = ("are one category. ", "Keep apart") if merge.merged else ("are kept apart. ", "Merge")
    assign, key = (
        {f"merge:{column.name}": {merge.name: not merge.merged}},
        f"merge:{column.name}:{merge.name}",
    )
    return el("div", f"{spellings} {words}", button(action, assign, key, label=f"{action} {spellings}"))
