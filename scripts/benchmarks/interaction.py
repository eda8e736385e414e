"""What a reader waits for once Python is up: edits, controls, marking and drags, on every lesson."""

from __future__ import annotations

import io
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks._browser import built_site, chromium, served, until_ready
from benchmarks._timing import print_table, race

SCRIPT = (Path(__file__).parent / "interaction.js").read_text("utf-8")
ROUNDS = 4
QUIET = 400  # milliseconds for the page's animations to end, so that they do not slow the baseline


def fit_and_plot() -> None:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from sklearn.tree import DecisionTreeClassifier, plot_tree

    from treeprimer import datasets, to_arrays

    rows, labels, names = to_arrays(datasets.ten_students(), "result")
    figure = FigureCanvasAgg(Figure()).figure
    model = DecisionTreeClassifier().fit(rows, labels)
    plot_tree(model, feature_names=list(names), filled=True, ax=figure.subplots())
    figure.savefig(io.BytesIO(), format="svg")


def lessons() -> list[str]:
    """Every live page, or those that TREEPRIMER_PAGES lists."""
    site = built_site()
    live = [path for path in site.rglob("index.html") if "data-lesson=" in path.read_text("utf-8")]
    found = sorted(path.relative_to(site).as_posix().removesuffix("index.html") for path in live)
    return os.environ.get("TREEPRIMER_PAGES", "").split() or found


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


def measure(page: Page, url: str) -> Iterator[list[str]]:
    for path in lessons():
        page.goto(url + path)
        until_ready(page)
        page.evaluate(SCRIPT)
        edits, baseline = [], []
        for _ in range(ROUNDS if page.locator("[data-table]").count() else 0):
            edits += page.evaluate("bench.edits()")
            page.wait_for_timeout(QUIET)
            baseline += race(fit_and_plot)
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
            f"{median(edits):.0f} / {quantiles(edits, n=20)[-1]:.0f} ms" if edits else "",
            f"{median(baseline) * 1000:.0f} ms" if edits else "",
            f"{max(controls):.0f} ms" if controls else "",
            f"{max(marking):.0f} ms" if marking else "",
            f"{min(drags):.0f} / {min(slow_drags):.0f}" if drags else "",
        ]


def run() -> None:
    fit_and_plot()
    header = [
        "Page",
        "Table edit, median / 95th",
        "Baseline",
        "Slowest control",
        "Slowest marking",
        "Slowest drag, frames a second: normal / slowed fourfold",
    ]
    with served(built_site()) as url, chromium() as browser:
        print_table(header, measure(browser.new_page(viewport={"width": 1280, "height": 800}), url))
