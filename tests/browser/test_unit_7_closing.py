"""The main things a reader does in tutorials 5, 7 and 8 and the summary."""

from playwright.sync_api import expect

from treeprimer.exercises.code_tasks import TASKS


def challenge(reader, name):
    return reader.page.locator(f'[data-challenge="{name}"]')


def slide(reader, label, key, times=1):
    for _ in range(times):
        reader.page.get_by_role("slider", name=label).press(key)
    reader.ready()


def test_growing_pruning_and_beating_the_greedy_tree(reader):
    reader.open("unit-7/t-05/")
    reader.press("Next split")
    expect(reader.output("growth")).to_contain_text("gains 0.159")

    reader.page.get_by_role("radio", name="Depth 1").check()
    reader.ready()
    reader.output("stopped").locator("[data-set*='\"y\"']").click()
    expect(reader.output("stopped")).to_contain_text("It is at the maximum depth")

    slide(reader, "Alpha step", "ArrowRight", 8)
    expect(challenge(reader, "prune-hard")).to_contain_text("3 leaves do the work of 18")

    builder = reader.output("your-tree")
    builder.get_by_role("combobox").select_option("writer_leads is Yes")
    for side in "yn":
        reader.ready()
        builder.locator(f"svg [data-set*='\"{side}\"']").click()
        reader.ready()
        builder.get_by_role("combobox").select_option("coder_leads is Yes")
    expect(challenge(reader, "beat-greedy")).to_contain_text("Challenge met")

    reader.run("my-tree", TASKS["grow_tree"].solution)
    reader.expect_done("tree-check")


def test_reading_a_rule_and_checking_an_explanation(reader):
    reader.open("unit-7/t-07/")
    reader.type("attendance", "90")
    expect(reader.output("student-rules").locator("li[aria-current]")).to_contain_text("55 of 62")
    reader.page.get_by_role("radio", name="No limit").check()
    expect(reader.page.locator("article")).to_contain_text("11% of the credit")

    reply = reader.page.locator('[data-exercise="reply"]')
    reply.get_by_role("textbox").fill("Your attendance is below 74.5%.")
    reader.press("Compare with a model answer", reply)
    expect(reply).to_contain_text("Of 79 past students")


def test_resampling_and_finding_the_proxies(reader):
    reader.open("unit-7/t-08/")
    slide(reader, "Resample", "ArrowRight", 2)
    expect(reader.output("one-resample")).to_contain_text("starts with “worst concave points")

    for column, gap in ("sex", "17.0"), ("marital-status", "20.5"), ("relationship", "5.6"):
        reader.page.get_by_role("checkbox", name=column, exact=True).uncheck()
        reader.ready()
        expect(reader.output("gap")).to_contain_text(f"a gap of {gap} percentage points")
    expect(challenge(reader, "find-the-proxy")).to_contain_text("Challenge met")


def test_averaging_more_trees(reader):
    reader.open("unit-7/summary/")
    reader.page.get_by_role("radio", name="20", exact=True).check()
    expect(reader.output("second-average")).to_contain_text("The average of 20 trees")
