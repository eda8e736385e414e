"""Each quick way gives what the careful one does."""

import csv
import io
import random

import numpy as np
import pytest

from treeprimer import DataError, read_table
from treeprimer.reading import delimited, matching, texts
from treeprimer.reading.fields import fields_of
from treeprimer.reading.plain import read_plain
from treeprimer.reading.regular import regular_fields
from treeprimer.reading.values import may_hold_measurements, read_among_numbers

VALUES = [
    "",
    "1",
    "12345678",
    "123456789",
    "a" * 16,
    "a" * 17,
    " a",
    "a",
    "Zoë",
    "a,b",
    '"',
    'a "b"',
    "e\u0308",
]


def spelt_out(fields):
    return fields.texts.take(np.arange(len(fields.texts))), fields.codes.tolist(), fields.widths.tolist()


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_whatever_the_csv_module_writes_is_regular_and_comes_back(quoting):
    for seed in range(100):
        rng = random.Random(seed)
        values = VALUES + [str(rng.random()) for _ in range(seed)]
        rows = [rng.choices(values, k=rng.randint(1, 5)) for _ in range(rng.randint(2, 60))]
        blocks = []
        for some in rows[: len(rows) // 2], rows[len(rows) // 2 :]:
            csv.writer(file := io.StringIO(), quoting=quoting, lineterminator="\n").writerows(some)
            blocks.append(file.getvalue())
        assert spelt_out(regular_fields(blocks, ",")) == spelt_out(fields_of(rows)), seed


@pytest.mark.parametrize("line", ['5" nail,6" nail', 'a, "b"', '"a"b,c', '"a\nb",c', '"a,b', "a" * 2000])
def test_other_text_is_left_to_the_csv_module(line):
    assert regular_fields([line + "\n"], ",") is None


@pytest.mark.parametrize("pair", [("aaaaaaaab", "baaaaaaaa"), ("a", "baaaaaaa\x03aaaaaaa")])
def test_values_that_share_a_hash_stay_apart(monkeypatch, pair):
    monkeypatch.setattr(matching, "_scrambled", lambda keys: keys.copy())
    data = "\n".join([*pair, ""]).encode()
    assert matching.distinct_lines(np.frombuffer(data, np.uint8)) is None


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
    rng, quick = random.Random(0), 0
    for _ in range(3000):
        column = ["".join(rng.choices(pieces, k=rng.randint(1, 3))).strip() for _ in range(2)]
        lines, values = "\n".join([*column, ""]), list(map(read_among_numbers, column))
        assert may_hold_measurements(lines) or not {"number", "date"} & {v.shape for v in values}, column
        if (plain := read_plain(lines)) and all(value.shape != "word" for value in values):
            expected = [value.second if plain.mark == "," else value.first for value in values]
            assert np.array_equal(plain.numbers, np.array(expected, float), equal_nan=True), column
            assert plain.is_sure == any((v.first is None) != (v.second is None) for v in values), column
            quick += 1
    assert quick > 100
