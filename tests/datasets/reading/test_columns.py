import numpy as np
import pytest

nan = np.nan


def table(values, separator="\t", name="x"):
    """The values as one column, beside a plain feature and the class."""
    rows = [[name, "other", "y"], *([str(v), "k", "ab"[i % 2]] for i, v in enumerate(values))]
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1e3", "-.5", "+2.", "1.5E-2"], [1000, -0.5, 2, 0.015]),
        (["1,234", "1,234,567", "12"], [1234, 1234567, 12]),
        (["1.234", "0,5"], [1234, 0.5]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["$1,200.50", "-$3", "($4.25)", "$-5", "6"], [1200.5, -3, -4.25, -5, 6]),
        (["1.200,50 €", "3 €"], [1200.5, 3]),
        (["12.5%", "50 %"], [0.125, 0.5]),
        (["2.5 kg", "NA", "1,200 kg"], [2.5, nan, 1200]),
        (["−2", "3.5-", "4"], [-2, -3.5, 4]),
        (["1", "NA", "null", "-", "#DIV/0!", "2"], [1, nan, nan, nan, nan, 2]),
    ],
)
def test_numbers_are_read_as_people_write_them(reading, texts, numbers):
    np.testing.assert_array_equal(reading(table(texts)).X["x"], numbers)


@pytest.mark.parametrize(
    ("texts", "separator", "point", "comma"),
    [(["1.234", "5"], ";", 1.234, 1234), (['"1,234"', "5"], ",", 1234, 1.234)],
)
def test_a_doubtful_mark_is_asked_about(reading, texts, separator, point, comma):
    text = table(texts, separator)
    with pytest.raises(ValueError, match="column 'x' on line 2 .* decimal='.' or decimal=','"):
        reading(text)
    assert reading(text, decimal=".").X["x"][0] == point
    assert reading(text, decimal=",").X["x"][0] == comma


def test_another_column_settles_a_doubtful_mark(reading):
    assert reading("a;b;y\n1.234;0,5;p\n2.000;1;q\n").X["a"].tolist() == [1234, 2000]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["1.5", "2.5", "3,5"], "'3,5' on line 4; .* decimal="),
        (["1.5", "3,5"], "'3,5' on line 3; .* decimal="),
        (["$5", "€6"], "mixes units, '\\$5' on line 2 and '€6' on line 3"),
        (["5%", "0.3"], "mixes units"),
        (["1.5", "inf", "2"], "'inf' on line 3"),
        (["1", "1e999"], "line 3 is too large"),
        ([*range(20), "<1", "lost"], "'<1' on line 22 and 1 other value; .* numeric=\\['x'\\]"),
    ],
)
def test_numbers_that_do_not_agree_are_refused(reading, texts, message):
    with pytest.raises(ValueError, match=message):
        reading(table(texts))


def test_a_stray_word_is_refused_and_each_remedy_works(reading):
    values = [1.5 * i for i in range(30)]
    values[11] = "roughly 9"
    text = table(values)
    remedies = r"missing=\['roughly 9'\].* nominal=\['x'\]"
    with pytest.raises(
        ValueError, match=f"'x' is numeric but for 'roughly 9' on line 13.*{remedies}"
    ):
        reading(text)
    for option in [{"missing": ["roughly 9"]}, {"numeric": "x"}]:
        data = reading(text, **option)
        assert data.X["x"].isna().tolist() == [i == 11 for i in range(30)]
        assert "as missing: 'roughly 9'" in repr(data)
    assert reading(text, nominal=["x"]).X["x"][11] == "roughly 9"
    assert list(reading(text, drop=["x"]).X) == ["other"]


def test_numbers_in_different_units_are_not_put_on_one_scale(reading):
    assert reading(table(["2 kg", "300 g"])).X["x"].tolist() == ["2 kg", "300 g"]


def test_counts_with_an_open_end_are_labels(reading):
    data = reading(table(["2", "10", "more"] * 4))
    assert list(data.X["x"].cat.categories) == ["2", "10", "more"]
    assert "mixes numbers and words" in repr(data)


def test_none_na_and_null_stay_labels_unless_declared_missing(reading):
    text = table(["None", "NA", "null", "EU"])
    data = reading(text)
    assert data.X["x"].tolist() == ["None", "NA", "null", "EU"]
    assert "pass missing=['None', 'NA', 'null']" in repr(data)
    assert reading(text, missing="NA").X["x"].isna().tolist() == [False, True, False, False]


def test_a_number_can_stand_for_missing(reading):
    X = reading(table(["-999", "2", "-999.0"]), missing=[-999]).X
    np.testing.assert_array_equal(X["x"], [nan, 2, nan])


def test_a_coded_column_can_be_declared_nominal(reading):
    assert reading(table([10, 2, 2, "2.0"]), nominal="X").X["x"].tolist() == ["10", "2", "2", "2"]


def test_leading_zeros_mark_codes(reading):
    text = table(["01234", "1234", "01234"])
    assert reading(text).X["x"].tolist() == ["01234", "1234", "01234"]
    assert reading(text, numeric="x").X["x"].tolist() == [1234] * 3


def test_letter_cases_stay_apart_when_asked_or_when_both_are_plainly_meant(reading):
    assert reading(table(["AA", "Aa", "aa"]), nominal="x").X["x"].nunique() == 3
    vowels = reading(table(["hid", "hId"] * 6))
    assert vowels.X["x"].nunique() == 2
    assert "Kept letter cases apart" in repr(vowels)
    assert reading(table(["iPad"] * 9 + ["ipad"])).X["x"].nunique() == 1


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("who", [f"person {i}" for i in range(30)], "ids or free text"),
        ("PassengerId", [7, 3, 12, 5], "index or id"),
        ("Unnamed: 0", [0, 1, 2, 3], "index or id"),
        ("when", ["2024-01-31", "2024-02-01 10:30:00"], "dates"),
        ("when", ["31.01.2024", "1/2/24", "3 Feb 2024", "March 4, 2024"], "dates"),
        ("when", ["10:30", "9:15 PM"], "dates or times"),
        ("blank", ["", "?"], "no values"),
    ],
)
def test_a_column_of_no_use_is_dropped_by_name(reading, name, values, why):
    text = table(values, name=name)
    data = reading(text)
    assert list(data.X) == ["other"]
    assert any(f"Dropped column {name!r}" in note and why in note for note in data.notes)
    assert name in reading(text, nominal=name).X


def test_a_measurement_is_not_taken_for_an_id(reading):
    assert "acid" in reading(table([7, 3, 12, 5], name="acid")).X
    assert "shop_id" in reading(table([1, 2, 1, 2], name="shop_id")).X
    assert "age" in reading(table(range(0, 90, 3), name="age")).X
    assert "age" in reading(table([*range(30)] * 2, name="age")).X


@pytest.mark.parametrize(
    "numbers",
    [
        range(1, 31),
        range(1030, 1000, -1),
        [*range(9), *range(15, 40)],
        [*range(9), "", *range(10, 30)],
    ],
)
def test_a_column_that_counts_the_rows_is_dropped_with_a_note(reading, numbers):
    text = table(numbers, name="case").replace("k\tb\n", "k\t\n", 1)  # and one class is blank
    data = reading(text)
    assert list(data.X) == ["other"] and "'case', which counts the rows" in repr(data)
    assert len(data.X) == len(numbers) - 1 and "case" in reading(text, numeric="case").X


def test_row_numbers_in_a_headerless_file_are_dropped(reading):
    data = reading("".join(f"{i + 1},{i % 7}.5,{i % 2}\n" for i in range(25)))
    assert list(data.X) == ["column2"]


@pytest.mark.parametrize("values", [range(300), [0.5, 1.5, 2.25, 3.5] * 3])
def test_a_measurement_is_refused_as_the_class_unless_declared(reading, values):
    with pytest.raises(ValueError, match=r"class column 'x' has \d+ different .* target="):
        reading(table(values), target="x")
    assert reading(table(values), target="x", nominal="x").y.nunique() == len(set(values))


def test_rows_with_no_class_are_dropped_by_line(reading):
    data = reading("x,y\n1,0\nwhat,\n3,1\n4,NA\n5,1\n")
    assert (data.X["x"].tolist(), data.y.tolist()) == ([1, 3, 5], ["0", "1", "1"])
    assert "Dropped 2 rows with no class: line 3, 5." in data.notes


def test_labels_that_look_like_markup_or_formulas_stay_as_typed(reading):
    labels = ["<b>x</b>", "$x$", "=1+1"]
    data = reading(table(labels), target="x")
    assert data.y.tolist() == labels
    assert "<b>" not in data._repr_html_()
