"""Each quick way gives what the careful one does."""

import random

import numpy as np
import pytest

from treeprimer import DataError, read_table
from treeprimer.reading.columns.plain import read_plain
from treeprimer.reading.files import delimited, fields, texts
from treeprimer.reading.values.cell import may_hold_measurements, read_among_numbers
from treeprimer.reading.values.numerals import tidy


def test_a_file_reads_the_same_in_small_pieces(monkeypatch):
    data = ("x,y\n" + "".join(f'{i / 7},"Zoë {i % 9}"\n' for i in range(200))).encode()
    whole = read_table(data)
    monkeypatch.setattr(delimited, "_LONGEST_LINE", 50)
    monkeypatch.setattr(texts, "_BYTES_AT_A_TIME", 10)
    assert read_table(data) == whole and whole["x"].tolist() == [i / 7 for i in range(200)]
    with pytest.raises(DataError, match="One line of the file is over the limit of 50"):
        read_table(data + b"1," + b"a" * 48)


def test_a_whole_column_reads_as_its_values_do():
    pieces = [
        "1",
        "23",
        "0",
        "456",
        ".",
        ",",
        "-",
        "+",
        "e1",
        "NA",
        "None",
        "",
        "USD",
        "kr",
        "May ",
        "Mon ",
        "2024",
    ]
    rng, quick, with_unit = random.Random(0), 0, 0
    for _ in range(3000):
        column = ["".join(rng.choices(pieces, k=rng.randint(1, 3))).strip() for _ in range(2)]
        column = list(map(rng.choice(["{}", "{}", "£{}", "{}%", "{} €"]).format, column))
        lines, values = "\n".join([*column, ""]), list(map(read_among_numbers, column))
        assert may_hold_measurements(lines) or not {"number", "date"} & {v.shape for v in values}, column
        if (plain := read_plain(lines)) and all(value.shape != "word" for value in values):
            expected = [value.second if plain.mark == "," else value.first for value in values]
            assert np.array_equal(plain.numbers, np.array(expected, float), equal_nan=True), column
            assert plain.is_sure == any((v.first is None) != (v.second is None) for v in values), column
            assert {value.unit for value in values if value.shape == "number"} <= {plain.unit}, column
            quick += 1
            with_unit += bool(plain.unit)
    assert quick > 100 and with_unit > 50


@pytest.mark.parametrize("most", [1, 30, 200])
def test_a_text_has_one_code_however_often_the_dict_is_emptied(monkeypatch, most):
    rng = random.Random(most)
    pool = ["", " ", "Zoë", "Zoe\u0308", "a b", "a\nb", " a  b", *map(str, range(300))]
    records = [rng.choices(pool, k=rng.randint(0, 5)) for _ in range(400)]
    monkeypatch.setattr(fields, "_BATCH", 7)
    monkeypatch.setattr(fields, "_MOST_IN_DICT", most)
    found = fields.fields_of(records)
    expected = [tidy(text) for record in records for text in record if text]
    assert found.texts.take(found.codes) == expected
    in_order = found.texts.take(np.union1d(found.codes, [0]))
    assert in_order == list(dict.fromkeys(["", *expected]))
