import io

import openpyxl
import pytest

from tests.workbench.fake_page import FakePage, as_csv, marks
from treeprimer.workbench import current, session
from treeprimer.workbench.source import DATASETS
from treeprimer.workbench.steps.read import PARTS


def test_the_defaults_lead_from_a_file_to_a_result():
    page = FakePage(as_csv(marks()))
    assert "240 rows and 6 columns, with 2 missing values" in page.do()
    chosen = page.do(step="choose")
    assert "student_idIts name and its many different values suggest an identifier" in chosen
    assert "2 rows have no result" in chosen
    assert current.tree is None
    assert "The tree beats both baselines" in page.do(step="read")
    assert current.tree.features == ("hours", "attendance", "sex", "joined")
    assert (len(current.table), len(current.train), len(current.test)) == (240, 178, 60)


ODD_TABLES = {
    "ten rows": {"x": [3, 1, 4, 1, 5, 9, 2, 6, 5, 3], "y": list("ababbabaab")},
    "a class of one": {"x": [i % 7 for i in range(30)], "sex": ["f", "m", ""] * 10, "y": ["a"] * 29 + ["b"]},
    "nothing to learn": {"x": [1, 1, 2, 2] * 8, "y": ["a", "b"] * 16},
    "numbers as classes": {"x": [i % 5 for i in range(40)], "y": [int(i % 5 > 2) for i in range(40)]},
    "tiny numbers": {"x": [i % 9 for i in range(40)], "y": [f"{i % 9 + i % 2}e-12" for i in range(40)]},
    "mostly gaps": {
        "x": ["", "", 1, "", 2] * 8,
        "sex": ["f", "m"] + [""] * 38,
        "y": [i * 1.5 for i in range(40)],
    },
}


@pytest.mark.parametrize("split", ["random", "last"])
@pytest.mark.parametrize("name", ODD_TABLES)
def test_every_part_can_be_shown_and_saved_for_an_odd_table(name, split):
    visit_everything(FakePage(as_csv(ODD_TABLES[name]), choices={"split": split, "fix:criterion": "gini"}))


@pytest.mark.parametrize("name", DATASETS)
def test_every_part_can_be_shown_and_saved_for_a_dataset(name):
    visit_everything(
        FakePage(dataset=name, choices={"fix:min_samples_leaf": "5", "fix:class_weight": "None"})
    )


def visit_everything(page):
    for changes in [
        {"step": "choose"},
        {"step": "tune"},
        *({"step": "read", "part": part} for part in PARTS),
    ]:
        text = page.do(changes)
        assert page.view["step"] == changes["step"]
        assert "nan" not in text.replace("malignant", "").replace("Holand", "")
        assert "bench__box--warn" not in page.view["panel"] or changes.get("part", "scores") == "scores"
    assert all(page.save(what)["text"] for what in ("report", "tree", "predictions", "script"))


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"x": [1, 5, 2], "y": list("aba")}, "at least 10 rows"),
        ({"y": list("ab") * 6}, "nothing to ask about"),
        ({"x": [1] * 12, "y": ["a"] * 12}, "nothing to predict"),
        ({"x": [1] * 120, "y": [f"name {i}" for i in range(120)]}, "up to 100 classes"),
        ({"when": [f"2024-01-{day}" for day in range(10, 25)]}, "Every column holds dates"),
        ({"arrived": [f"8:{minute}" for minute in range(10, 25)]}, "dates or times"),
    ],
)
def test_a_table_with_nothing_to_learn_stops_at_the_cause(columns, cause):
    page = FakePage(as_csv(columns))
    assert cause in page.do(step="read")
    assert page.view["step"] == "choose"


def test_a_doubt_must_be_settled_before_going_on():
    columns = marks()
    columns["hours"][6] = "absent"
    page = FakePage(as_csv(columns))
    assert "Row 8, column “hours”" in page.do(step="tune")
    assert (page.view["step"], current.table) == ("check", None)
    page.do(read={"answers": {"hours": {"strays": "gaps"}}}, step="tune")
    assert page.view["step"] == "tune"
    assert current.table.row(6)["hours"] is None


def test_a_unit_that_is_left_off_is_named():
    columns = marks()
    columns["hours"] = [f"£{hours}" for hours in columns["hours"]]
    assert "without their unit, £." in FakePage(as_csv(columns)).do(step="check")


def test_kinds_merges_sheets_and_headers_can_be_corrected():
    book = openpyxl.Workbook()
    book.active.append(["cover"])
    book.active.append(["page"])
    sheet = book.create_sheet("Marks")
    for row in [["year", "passed"], *([1 + i % 2, ["Yes", "yes", "No", "Yes"][i % 4]] for i in range(12))]:
        sheet.append(row)
    book.save(file := io.BytesIO())
    page = FakePage(file.getvalue())
    assert "“Yes” and “yes” are one category" in page.do(sheet="Marks")
    page.do({"kind:year": "category", "merge:passed": {"Yes": False}})
    assert (current.table.kind("year"), current.table.codes("passed")[1]) == (
        "category",
        ("No", "Yes", "yes"),
    )
    page.do(sheet="Gone")
    assert "was not made" in page.problem
    assert current.table.kind("year") == "category"
    assert "13 rows" in page.do(header="0")


def test_a_refused_file_leaves_the_work_as_it_was():
    page = FakePage(as_csv(marks()))
    before = page.do(step="tune")
    assert "a PDF" in page.open(b"%PDF-1.7")
    assert page.do() == before


def test_a_new_worker_catches_up_from_the_saved_choices():
    data = as_csv(marks())
    page = FakePage(data)
    before = page.do({"kind:joined": "category", "use:sex": False, "step": "tune", "at:max_depth": 2})
    session.close()
    assert page.advance() is None
    page.open(data)
    assert page.do() == before
    assert page.choices["fix:max_depth"] == "3"


def test_an_edited_file_keeps_its_settings_but_not_corrections_by_row():
    page = FakePage(as_csv(marks()))
    page.do(read={"skip_rows": [4]}, target="sex")
    assert len(current.table) == 239
    page.open(as_csv(marks(seed=1)))
    assert "240 rows" in page.do()
    assert page.choices["target"] == "sex"


def test_a_row_is_found_by_its_number_in_the_file_and_can_be_typed_over():
    page = FakePage(as_csv(marks()))
    assert "Row 5 has no result" in page.do(step="read", part="row", row=5)
    assert "Predicted result: Pass" in page.do({"typed.hours": "9,5", "typed.attendance": "90%"})
    assert "Changing hours from 1 to" in page.do({"typed.hours": "1"})
    assert "your own values" not in page.do(row=6)


def test_scoring_several_trees_on_the_test_rows_is_reported():
    page = FakePage(as_csv(marks()))
    page.do({"step": "tune", "fix:max_depth": "1"})
    assert "different trees" not in page.do({"step": "read", "fix:max_depth": "2"})
    assert "2 different trees have been scored" in page.do({"fix:max_depth": "4"})


def test_a_mistyped_class_is_pointed_out():
    columns = marks()
    columns["result"][:2] = "Pas", "Merit"
    page = FakePage(as_csv(columns))
    for step in ("choose", "read"):
        text = page.do(step=step)
        assert "“Pas” (1 row) may mean “Pass”" in text
        assert "to learn: “Merit” (1 row)." in text


def test_long_and_wide_tables_page():
    page = FakePage(as_csv({f"c{i}": [f"{i}.{row:02}5" for row in range(25)] for i in range(90)}))
    text = page.do(page=9, columns=1)
    assert "Rows 21 to 25 of 25" in text
    assert "Columns 41 to 80 of 90" in text
    assert "40.245" in text
    assert "39.245" not in text
