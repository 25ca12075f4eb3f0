"""`read(path, like=data)`: new rows are typed as the first file's were, whatever they hold."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import rolab

HEAD = ["id", "dose", "cover", "ward", "outcome"]
ROWS = [
    [
        f"{7 * n:04}",
        f"{n * 1.25:.2f}",
        ["None", "Full", "Part"][n % 3],
        f"0{n % 4}",
        "ny"[n % 3 == 0],
    ]
    for n in range(30)
]


def csv(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.fixture(scope="module")
def data(reading):
    return reading(csv([HEAD, *ROWS]), "first.csv")


@settings(max_examples=60)
@given(
    st.lists(st.integers(0, 29), min_size=1, max_size=30, unique=True),
    st.permutations(range(5)),
    st.booleans(),
    st.sampled_from(",;\t"),
)
def test_any_of_the_rows_in_any_order_of_columns_are_read_as_they_first_were(
    reading, data, rows, order, has_class, separator
):
    order = [j for j in order if has_class or j != 4]
    lines = [[row[j] for j in order] for row in [HEAD, *(ROWS[i] for i in rows)]]
    new = reading(csv(lines, separator), like=data)
    assert_frame_equal(new.X, data.X.iloc[rows].reset_index(drop=True))
    assert new.others["id"].tolist() == [ROWS[i][0] for i in rows]
    assert new.y.tolist() == data.y[rows].tolist() if has_class else new.y is None


def test_names_and_labels_are_matched_however_they_are_spelt(reading, data):
    new = reading("Patients\n\n WARD ;Cover;DOSE\n1;none;2,5\n02; FULL.;?\n3.0;;NA\n", like=data)
    assert new.X["ward"].tolist() == ["01", "02", "03"]
    assert new.X["cover"].tolist()[:2] == ["None", "Full"] and pd.isna(new.X["cover"][2])
    assert np.array_equal(new.X["dose"], [2.5, np.nan, np.nan], equal_nan=True)


def test_a_row_with_no_class_stays_and_a_new_class_keeps_its_name(reading, data):
    new = reading("dose,cover,ward,outcome\n1,Full,01,\n2,Full,01,Y\n3,Full,01,dead\n", like=data)
    assert new.y.tolist()[1:] == ["y", "dead"] and new.y.isna().tolist() == [True, False, False]


def test_a_column_with_no_value_is_missing(reading, data):
    new = reading("dose,cover,ward\n,,01\n,,02\n", like=data)
    assert new.X.dtypes.equals(data.X.dtypes) and new.X.isna().sum().tolist() == [2, 2, 0]


def test_a_new_label_is_missing_with_a_note(reading, data):
    new = reading("dose,cover,ward\n1,Gold,01\n2,Full,01\n", like=data)
    assert new.X["cover"].isna().tolist() == [True, False] and "new labels: 'Gold'" in repr(new)


def test_an_empty_line_is_noted_because_it_gives_no_row(reading, data):
    assert "line 3" in repr(reading("dose,cover,ward\n1,Full,01\n,,\n2,Full,01\n", like=data))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dose,ward\n1,01\n", "new.csv: it lacks 1 column of first: 'cover'"),
        ("1.5,Full,01\n2.5,Full,02\n", "lacks 3 columns"),
        ("dose,cover,ward,dose\n1,Full,01,2\n", "more than one column could be 'dose'"),
        ("Dose,cover,ward,DOSE\n1,Full,01,2\n", "more than one column could be 'dose'"),
        (
            "dose,cover,ward\n1,Full,01\nhigh,Full,01\n",
            "'dose' is numeric but for 'high' on line 3",
        ),
        ("dose,cover,ward\n12%,Full,01\n", "has the unit '%', but in first it had no unit"),
        ("dose,cover,ward\n" + "1,Voll,01\n" * 10, "'cover' has no label that is known"),
        ("dose;cover;ward\n1.234;Full;01\n", "could have a decimal mark or a thousands"),
        ("dose,cover,ward\n", "no rows"),
    ],
)
def test_what_cannot_be_matched_is_refused_with_its_cause(reading, data, text, message):
    with pytest.raises(ValueError, match=message):
        reading(text, "new.csv", like=data)


@pytest.mark.parametrize("option", [{"target": "ward"}, {"nominal": "dose"}, {"drop": "ward"}])
def test_like_takes_no_option_that_would_change_the_columns(reading, data, option):
    with pytest.raises(ValueError, match="like settles the columns"):
        reading("dose,cover,ward\n1,Full,01\n", like=data, **option)


def test_how_the_first_file_was_read_carries_over(reading):
    text = "masa;wiek;żółw;y\n1,5 kg;3;łąka;a\n2.000 kg;-99;las;b\n3 kg;old;las;a\n".encode(
        "cp1250"
    )
    first = reading(text, missing="-99", numeric="wiek", encoding="cp1250")
    for encoding in ("cp1250", "utf-8"):
        rows = "masa;wiek;żółw\n1.234 kg;-99;łąka\n5 kg;young;las\n".encode(encoding)
        new = reading(rows, like=first)
        assert new.X["masa"].tolist() == [1234, 5] and new.X["wiek"].isna().all()
        assert new.X["żółw"].tolist() == ["łąka", "las"]
    with pytest.raises(ValueError, match="the unit 'lb', but in mine it had the unit 'kg'"):
        reading("masa;wiek;żółw\n3 lb;1;las\n", like=first)


def test_a_label_that_could_be_either_of_two_is_refused(reading):
    first = reading("gene,n,y\nAa,1,a\naA,3,b\nAa,7,a\n", nominal="gene")
    assert reading("gene,n\naA,1\n", like=first).X["gene"].tolist() == ["aA"]
    with pytest.raises(ValueError, match="'AA' in column 'gene' on line 2 could be any of"):
        reading("gene,n\nAA,1\n", like=first)


@pytest.mark.parametrize("text", ["2.5,red\n", "b,2.5,red\n"])
def test_files_with_no_names_are_matched_by_place(reading, text):
    first = reading("a,1.5,red\nb,2.5,blue\na,4,red\nb,1,blue\n", "column1.csv", target="column1")
    assert reading(text, like=first).X.to_numpy().tolist() == [[2.5, "red"]]
    with pytest.raises(ValueError, match="4 columns have no names"):
        reading("a,1,red,3\n", like=first)


def test_a_file_may_hold_just_the_one_feature(reading, workbook):
    first = reading("dose,y\n1,a\n5,b\n")
    for content in ("dose\n1,5\n7\n", workbook([["dose"], [1.5], [7]])):
        assert reading(content, like=first).X["dose"].tolist() == [1.5, 7]


def test_formats_mix(reading, workbook):
    first = reading("share,smoker,y\n12%,TRUE,a\n50%,FALSE,b\n")
    arff = "@relation r\n@attribute smoker {false,true}\n@attribute share real\n@data\nfalse,0.3\n"
    for content in (workbook([["share", "smoker"], [0.3, False]]), arff):
        assert reading(content, like=first).X.to_numpy().tolist() == [[0.3, "FALSE"]]


def test_rows_can_be_read_like_a_table_in_memory(reading):
    X = pd.DataFrame({"ok": [True, False], 3: [0.5, 2], "year": pd.Categorical([2007, 2008])})
    model = rolab.NaiveBayes().fit((data := rolab.Dataset(X, [1, 2])).X, data.y)
    new = reading("year,3,ok,class\n2008.0,2,FALSE,2.0\n", like=data)
    assert new.X.to_numpy().tolist() == [[False, 2.0, 2008]]
    assert model.predict(new.X).tolist() == new.y.tolist() == [2]
