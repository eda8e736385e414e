"""Reading a file: `read_table` beside pandas, whose CSV reader is compiled and checks far less."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks._timing import duration, print_table, race, wanted
from treeprimer import read_table


def census(rows: int) -> pd.DataFrame:
    """A made-up table shaped like Adult: six columns of whole numbers and nine of categories."""
    rng = np.random.default_rng(0)
    numbers = {f"number {k}": rng.integers(0, n, rows) for k, n in enumerate([74, 10**6, 16, 120, 90, 99])}
    words = {
        f"category {k}": rng.choice(
            [f"Some-{chr(97 + i % 26)}{chr(97 + i // 26)}-group" for i in range(n)], rows
        )
        for k, n in enumerate([9, 16, 7, 15, 6, 5, 2, 42, 2])
    }
    return pd.DataFrame(numbers | words)


def orders(rows: int) -> pd.DataFrame:
    """Values that nearly all differ and are not plain numbers, so that each is read on its own."""
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "order": [f"A{number:06}" for number in range(rows)],
            "time": pd.to_datetime(rng.integers(16 * 10**8, 17 * 10**8, rows), unit="s"),
            "price": [f"£{price:.2f}" for price in rng.uniform(1, 999, rows)],
        }
    )


def measure() -> Iterator[list[str]]:
    decimals = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 10)).round(6)).add_prefix("x")
    book = io.BytesIO()
    census(3000).to_excel(book, index=False)
    files = {
        "CSV, 100 x 15": (census(100).to_csv(index=False).encode(), pd.read_csv),
        "CSV, 32,561 x 15": (census(32_561).to_csv(index=False).encode(), pd.read_csv),
        "The same with quotes round the words": (
            census(32_561).to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).encode(),
            pd.read_csv,
        ),
        "CSV, 325,610 x 15": (census(325_610).to_csv(index=False).encode(), pd.read_csv),
        "CSV, 30,000 x 10 distinct decimals": (decimals.to_csv(index=False).encode(), pd.read_csv),
        "The same with decimal commas": (
            decimals.to_csv(index=False, sep=";", decimal=",").encode(),
            partial(pd.read_csv, sep=";", decimal=","),
        ),
        "CSV, 30,000 x 3 distinct decimals": (decimals.iloc[:, :3].to_csv(index=False).encode(), pd.read_csv),
        "CSV, 30,000 x 3 identifiers, times and prices": (
            orders(30_000).to_csv(index=False).encode(),
            partial(pd.read_csv, parse_dates=["time"], converters={"price": lambda text: float(text[1:])}),
        ),
        "xlsx, 3,000 x 15": (book.getvalue(), pd.read_excel),
    }
    for title, (data, rival) in files.items():
        if not wanted(title):
            continue
        ours, theirs = race(partial(read_table, data), lambda: rival(io.BytesIO(data)))  # noqa: B023
        target = "about 100 ms" if "32,561" in title else "ten times that" if "325,610" in title else ""
        target = "three times the row above" if "prices" in title else target
        yield [title, duration(ours), duration(theirs), f"{theirs / ours:.2f}x", target]


def run() -> None:
    print_table(["File", "read_table", "pandas", "Ratio", "Target"], measure())
