"""Marks travel between the old markup and the new."""

import pytest

# Holds every animation that a script starts at its first frame, so that no test depends on timing.
HOLD = """() => {
    const animate = Element.prototype.animate;
    window.journeys = [];
    Element.prototype.animate = function (...args) {
        const animation = animate.apply(this, args);
        animation.pause();
        journeys.push(animation);
        return animation;
    };
}"""
# Where a student's deepest mark is shown, in the tree's own units.
PLACE = """(number) => {
    const tree = document.querySelector(".tp-tree");
    const { e, f } = tree.getScreenCTM().inverse().multiply(
        [...tree.querySelectorAll(`[data-identity="${number}"]`)].at(-1).getScreenCTM());
    return [e, f];
}"""
FINISH = "document.getAnimations().forEach((animation) => animation.finish())"
CARD_UNDER_WALKER = """() => {
    const star = document.querySelector(".tp-walker").getScreenCTM();
    return [...document.querySelectorAll(".tp-tree > .tp-moves")].find((card) => {
        const { e, f } = card.getScreenCTM();
        return Math.hypot(e - star.e, f - star.f) < 30;
    }).dataset.key;
}"""
TRACE = """from treeprimer import grow, show
tree = grow(students, "result", criterion="accuracy")
show.trace(tree, {"hours": 5, "attendance": students["attendance"][5]})"""


def flip(reader, row):
    reader.page.wait_for_timeout(200)  # or the edit would count as one of a rapid series
    reader.table().locator('[data-action="flip"]').nth(row - 1).click()
    reader.ready()


def test_a_mark_sets_out_from_where_it_was_and_the_answer_does_not_wait(home):
    page = home.page
    page.evaluate(HOLD)
    page.add_style_tag(content=".tp-moves { transition-delay: 1000s !important }")
    before = page.evaluate(PLACE, 6)
    words = home.output("tree").inner_text()
    depths = page.locator('.tp-tree [data-identity="6"]').count()
    flip(home, 6)
    assert home.output("tree").inner_text() != words
    assert page.locator('.tp-tree [data-identity="6"]').count() >= depths
    assert page.evaluate(PLACE, 6) == pytest.approx(before, abs=0.5)
    page.evaluate(FINISH)
    assert page.evaluate(PLACE, 6) != pytest.approx(before, abs=5)


def test_nothing_moves_for_a_reader_who_asks_for_that(home):
    home.page.evaluate(HOLD)
    home.page.emulate_media(reduced_motion="reduce")
    flip(home, 6)
    assert home.page.evaluate("journeys.length") == 0
    home.page.emulate_media(reduced_motion="no-preference")
    flip(home, 6)
    assert home.page.evaluate("journeys.length") > 0


def test_a_traced_row_walks_from_the_root_to_its_leaf(home):
    page = home.page
    page.evaluate(HOLD)
    home.run("tree", TRACE)
    page.locator(".tp-walker").scroll_into_view_if_needed()
    page.wait_for_timeout(200)
    home.type("attendance, row 6", "80")
    assert page.evaluate(CARD_UNDER_WALKER) == "root"
    page.evaluate(FINISH)
    assert (
        page.evaluate(CARD_UNDER_WALKER)
        == page.evaluate(
            "[...document.querySelectorAll('.tp-node.is-active')].at(-1).parentElement.dataset.key"
        )
        != "root"
    )


def test_a_drag_starts_no_journeys(home):
    page = home.page
    home.run("tree", TRACE.replace("show.trace", "display(show.plane(tree))\nshow.trace"))
    page.evaluate(HOLD)
    words = home.output("tree").inner_text()
    point = page.locator('[data-key="point:6"]')
    point.hover()
    page.mouse.down()
    box = point.bounding_box()
    page.mouse.move(box["x"], box["y"] + 90, steps=3)
    page.wait_for_function(
        "(words) => document.querySelector('[data-cell=tree] [data-output]').innerText != words", arg=words
    )
    assert page.evaluate("journeys.length") == 0


def test_a_new_sibling_leaves_the_other_keyed_parts_in_place(home):
    """A part that is taken out and put back restarts its animations."""

    def draw(keys):
        parts = "".join(f"<b data-key='{key}'>{key}</b>" for key in keys)
        return home.run("tree", f"class Raw:\n    _repr_html_ = lambda self: {f'<p>{parts}</p>'!r}\nRaw()")

    draw("abc").evaluate("""(output) => {
        window.removed = [];
        const note = (changes) => changes.forEach((change) => removed.push(...change.removedNodes));
        new MutationObserver(note).observe(output.querySelector("p"), { childList: true });
    }""")
    assert draw("xaycz").inner_text() == "xaycz"
    assert home.page.evaluate("removed.map((node) => node.textContent)") == ["b"]
    assert draw("zcxq").inner_text() == "zcxq"
