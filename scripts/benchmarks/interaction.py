"""What a reader waits for once Python is up: edits, controls, marking and drags, on every lesson."""

from __future__ import annotations

import io
import os
import random
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from playwright.sync_api import Page
from sklearn.tree import DecisionTreeClassifier, plot_tree

from benchmarks._browser import built_site, chromium, served, until_ready
from benchmarks._timing import print_table, race, wanted
from treeprimer import datasets, to_arrays

SCRIPT = (Path(__file__).parent / "interaction.js").read_text("utf-8")
SLIDE = "bench.slide('Number of trees')"
ROUNDS = 4
QUIET = 400  # milliseconds for the page's animations to end, so that they do not slow the baseline


def fit_and_plot(axes: Axes) -> None:
    rows, labels, names = to_arrays(datasets.ten_students(), "result")
    plot_tree(DecisionTreeClassifier().fit(rows, labels), feature_names=list(names), filled=True, ax=axes)


def with_pyplot() -> None:
    """The baseline, written the usual way."""
    fit_and_plot(pyplot.figure().gca())
    pyplot.savefig(io.BytesIO(), format="svg")
    pyplot.close()


def without_pyplot() -> None:
    """The quickest way that we know: pyplot draws a figure again after saving it."""
    figure = FigureCanvasAgg(Figure()).figure
    fit_and_plot(figure.subplots())
    figure.savefig(io.BytesIO(), format="svg")


def lessons() -> list[str]:
    """Every live page that is wanted."""
    site = built_site()
    live = [path for path in site.rglob("index.html") if "data-lesson=" in path.read_text("utf-8")]
    found = sorted(path.relative_to(site).as_posix().removesuffix("index.html") for path in live)
    return [path for path in found if wanted(path or "home")]


@contextmanager
def slowed(page: Page) -> Iterator[None]:
    """Let the page and its workers run for a quarter of the time. Chromium's own throttle skips workers."""
    assert page.context.browser
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    renderers = [process["id"] for process in processes if process["type"] == "renderer"]
    over = threading.Event()

    def stutter() -> None:
        while not over.is_set():
            for order, seconds in ((signal.SIGSTOP, 0.006), (signal.SIGCONT, 0.002)):
                for renderer in renderers:
                    with suppress(ProcessLookupError):
                        os.kill(renderer, order)
                time.sleep(seconds)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def spread(edits: list[float]) -> str:
    return f"{median(edits):.0f} / {quantiles(edits, n=20)[-1]:.0f} ms"


def visit(page: Page, address: str) -> None:
    page.goto(address)
    until_ready(page)
    page.evaluate(SCRIPT)


def edit_columns(page: Page) -> list[str]:
    """The timings of table edits and of both baselines, measured in alternating rounds."""
    edits, baselines = [], []
    for _ in range(ROUNDS):
        edits += page.evaluate("bench.edits()")
        if not edits:
            return []
        page.wait_for_timeout(QUIET)
        baselines.append(race(with_pyplot, without_pyplot))
    usual, leanest = (1000 * median(seconds) for seconds in zip(*baselines, strict=True))
    return [spread(edits), f"{usual:.0f} / {leanest:.0f} ms"]


def pasted_classes(page: Page, url: str) -> Iterator[list[str]]:
    """The first lesson with a table of random students, up to the most that it takes."""
    for size in (30, 200):
        if not wanted(f"pasted {size}"):
            continue
        chance = random.Random(size)
        students = [(chance.randrange(15), chance.randrange(50, 101)) for _ in range(size)]
        rows = [
            f"{hours}\t{attendance}\t{'Pass' if 3 * hours + attendance > chance.gauss(97, 10) else 'Fail'}"
            for hours, attendance in students
        ]
        visit(page, url + "first-trees/")
        pasting = page.evaluate("(text) => bench.paste(text)", "\n".join(rows))
        yield [str(page.locator("[data-table] tbody tr").count()), f"{pasting:.0f} ms", *edit_columns(page)]
        page.evaluate("localStorage.clear()")


def measure(page: Page, url: str) -> Iterator[list[str]]:
    for path in lessons():
        visit(page, url + path)
        page.evaluate("bench.guess()")
        edits = edit_columns(page) if page.locator("[data-table]").count() else []
        controls = page.evaluate("bench.controls()")
        marking = page.evaluate("bench.marking()")
        drags = page.evaluate("bench.drags()")
        if not (edits or controls or marking or drags):
            continue
        with slowed(page):
            slow_drags = page.evaluate("bench.drags()")
        page.evaluate("localStorage.clear()")
        yield [
            f"`{path or '/'}`",
            *(edits or ["", ""]),
            f"{max(controls):.0f} ms" if controls else "",
            f"{max(marking):.0f} ms" if marking else "",
            f"{min(drags):.0f} / {min(slow_drags):.0f}" if drags else "",
        ]


def tree_sliders(page: Page, url: str) -> Iterator[list[str]]:
    """Each page's slider for the number of trees, swept through its values."""
    for path in (path for path in lessons() if path.startswith("unit-8/")):
        if "Number of trees" not in (built_site() / path / "index.html").read_text("utf-8"):
            continue
        visit(page, url + path)
        page.evaluate("bench.guess()")
        if (rate := page.evaluate(SLIDE)) is not None:
            with slowed(page):
                slow_rate = page.evaluate(SLIDE)
            yield [f"`{path}`", f"{rate:.0f} / {slow_rate:.0f}"]
        page.evaluate("localStorage.clear()")


def run() -> None:
    pyplot.switch_backend("agg")
    race(with_pyplot, without_pyplot)
    header = [
        "Page",
        "Table edit, median / 95th",
        "Baseline, with / without pyplot",
        "Slowest control",
        "Slowest marking",
        "Slowest drag, frames a second: normal / slowed fourfold",
    ]
    with served(built_site()) as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        print_table(header, measure(page, url))
        sliding = "Number of trees, frames a second: normal / slowed fourfold"
        print_table(["Page", sliding], tree_sliders(page, url))
        print_table(["Rows pasted into `first-trees/`", "The paste", *header[1:3]], pasted_classes(page, url))
