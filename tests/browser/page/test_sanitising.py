"""A cell's HTML is shown without its scripts."""

from playwright.sync_api import expect

FRAME = "<div><p>kept</p><svg><g>{}</g></svg><p>{}</p></div>"
SAFE = FRAME.format("<a href='#a'><text>one</text></a>", "<img alt='two'>")
ACTIVE = [
    FRAME.format("<a href='javascript:ran()'><text>one</text></a>", "<img alt='two'>"),
    FRAME.format("<a href='#a'><text onclick='ran()'>one</text></a>", "<img alt='two'>"),
    FRAME.format("<script>ran()</script>", "<img alt='two' src='data:,' onerror='ran()'>"),
    FRAME.format("", "<template><img src='data:,' onerror='ran()'></template><iframe></iframe>"),
    SAFE.replace("<div>", "<div onclick='ran()'>") + "<style>p {display: none}</style>",
    SAFE + "<form><figure class='tp-figure'></figure><input name='closest'><input name='isEqualNode'></form>",
    SAFE.replace("<p>kept</p>", "<p>kept</p><p onclick='ran()'>kept</p>"),
    SAFE + "<form onclick='ran()'><input name='children'><input name='parentNode'></form>",
]
SHOW = "class Raw:\n    def _repr_html_(self):\n        return {!r}\nRaw()"


def test_active_markup_is_removed_and_the_rest_is_kept(home):
    home.page.evaluate("window.runs = 0; window.ran = () => window.runs++; 0")
    for markup in ACTIVE:
        expect(home.run("tree", SHOW.format(SAFE)).locator("svg a[href='#a']")).to_have_count(1)
        output = home.run("tree", SHOW.format(markup))
        expect(output.locator("p").first).to_have_text("kept")
        assert "ran()" not in output.inner_html(), markup
        assert output.locator("script, style, form, template, iframe").count() == 0
    assert home.page.evaluate("window.runs") == 0
