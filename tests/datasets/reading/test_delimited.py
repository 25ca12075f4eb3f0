"""One table in the forms that people save, and the files that must be refused."""

import gzip
import unicodedata

import numpy as np
import pandas as pd
import pytest

CLEAN = """\
dose,site,outcome
3.5,north,ill
20,forêt,well
6.75,north,well
,forêt,ill
2400.5,north,well
0.25,,ill
"""
HEADER, *LINES = CLEAN.splitlines(keepends=True)
BODY = "".join(LINES)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
UCI = BODY.replace("\n,", "\n?,").replace(",,", ",?,")
INDEXED = "".join(f"{i},{line}" for i, line in enumerate(LINES, start=1))

FORMS = {
    "clean": (CLEAN, "Took 1 cell in column 'dose' as missing: blank"),
    "european": (
        EUROPEAN.replace("2400", "2.400").replace("\n", "\r\n").encode("cp1252"),
        "windows-1252",
    ),
    "spaced thousands": (EUROPEAN.replace("2400", "2\u202f400"), "'2 400,5' is 2400.5"),
    "quoted thousands": (CLEAN.replace("2400.5", '"2,400.5"'), "'2,400.5' is 2400.5"),
    "unicode text": (CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"), ""),
    "utf-32": (CLEAN.encode("utf-32"), ""),
    "old mac lines": (CLEAN.replace("\n", "\r"), ""),
    "split accents": (unicodedata.normalize("NFD", CLEAN), ""),
    "no last line end": (CLEAN.strip(), ""),
    "bars": (CLEAN.replace(",", "|"), ""),
    "spaces": ((HEADER + UCI).replace(",", "   "), ""),
    "titled": (f'\ufeff"Trial, spring",,\n,,\n{HEADER},,\n{BODY},,\n,,\n', "'Trial, spring'"),
    "export details": (f"Exported,2024-01-05\nRows,6\n\n{CLEAN}", "above line 4"),
    "title as wide": (f"Trial, spring, north wing\n\n{CLEAN}", "above line 3"),
    "titles with commas": (f"Trial, spring\nWard 2, east\n{EUROPEAN}", "above line 3"),
    "group names": (f"patient,,result\n{CLEAN}", "above line 2"),
    "comments": (f"# a, b, c, d\n{CLEAN}# end\n", "line 9"),
    "units": (f"{HEADER}mg,,\n{BODY}", "1 row with no class: line 2"),
    "repeated names": (HEADER + "".join([*LINES[:3], HEADER, *LINES[3:]]), "line 5"),
    "footer": (f"{CLEAN}\nSource: the spring trial\n", "line 9"),
    "sep line": (f"sep=;\n{EUROPEAN}", ""),
    "code fence": (f"```csv\n{CLEAN}```\n", ""),
    "margins": ("".join(f",{line},\n" for line in CLEAN.splitlines()), ""),
    "separator after data": (HEADER + BODY.replace("\n", ",\n"), ""),
    "separator after names": (HEADER.replace("\n", ",\n") + BODY, ""),
    "remark aside": (CLEAN.replace("\n", ",\n").replace("ill,", "ill,see me", 1), "'column4'"),
    "spaced quotes": (CLEAN.replace(",north,", ', "north" ,'), ""),
    "typed": (
        HEADER + UCI.replace(",", " , ").replace("north", "North", 1).replace("well", "Well", 1),
        "'North' into 'north'",
    ),
    "full stop": (CLEAN.replace("ill", "ill.", 1), "'ill.' into 'ill'"),
    "indexed": (f",{HEADER}{INDEXED}", "Dropped column 'column1', which is an index"),
    "id": (f"Patient ID,{HEADER}{INDEXED}", "Dropped column 'Patient ID'"),
    "R row numbers": (HEADER + INDEXED, "is an index"),
    "totals": (f"id,{HEADER}{INDEXED}Total,2431,,6\n", "Dropped line 8, a row of totals"),
    "means": (f"id,{HEADER}{INDEXED}Sum,9,,6\nMean,1.5,,1\n", "Dropped line 9"),
    "NA among numbers": (CLEAN.replace("\n,", "\nNA,"), "as missing: 'NA'"),
    "sheet error": (CLEAN.replace(",,", ",#N/A,"), "as missing: '#N/A'"),
}


def assert_is_the_trial(data, names=("dose", "site", "outcome")):
    dose = [3.5, 20, 6.75, np.nan, 2400.5, 0.25]
    site = pd.Categorical(["north", "forêt", "north", "forêt", "north", None])
    outcome = pd.Series(["ill", "well", "well", "ill", "well", "ill"], name=names[2])
    pd.testing.assert_frame_equal(data.X, pd.DataFrame({names[0]: dose, names[1]: site}))
    pd.testing.assert_series_equal(data.y, outcome.astype("category"))


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(reading, form):
    content, note = FORMS[form]
    data = reading(content)
    assert_is_the_trial(data)
    assert note in repr(data)


def test_a_file_without_a_header_gets_names_and_keeps_its_first_row(reading):
    data = reading(UCI + "\n", "trial.data")
    assert_is_the_trial(data, ("column1", "column2", "column3"))
    assert "header=1" in data.notes[0]


def test_labels_alone_show_whether_there_is_a_header(reading):
    body = "low,big,no\nhigh,big,yes\nlow,small,no\nhigh,small,yes\n"
    assert len(reading(body).y) == 4
    assert list(reading("price,boot,buy\n" + body).X) == ["price", "boot"]


def test_a_headerless_file_may_start_with_ids_that_sometimes_repeat(reading):
    text = "".join(f"GENE_{min(i, 27)}   0.{i}  {'ab'[i % 2]}\n" for i in range(30))
    assert reading(text).X.shape == (30, 1)


def test_a_first_row_that_keeps_coming_back_is_data(reading):
    assert len(reading("sun,dry\nrain,wet\n" * 20).y) == 40


def test_names_that_are_also_labels_are_asked_about(reading):
    with pytest.raises(ValueError, match="could be column names or data"):
        reading("a,b,class\na,b,x\nb,a,y\na,a,x\n")


def test_numbers_as_names_are_asked_about(reading):
    text = "2019,2020,trend\n5,7,up\n6,2,down\n1,3,up\n"
    with pytest.raises(ValueError, match="line 1 .* header=1 .* header=0"):
        reading(text)
    assert list(reading(text, header=1).X) == ["2019", "2020"]
    assert len(reading(text, header=0).y) == 4


def test_the_default_names_of_pandas_are_names(reading):
    text = pd.DataFrame(np.eye(4)).assign(kind=list("abab")).to_csv()
    assert np.array_equal(reading(text).X, np.eye(4))


def test_two_possible_separators_are_asked_about(reading):
    text = "a,b;c\nx,y;p\nx,z;q\n"
    with pytest.raises(ValueError, match="separator=';' or separator=','"):
        reading(text)
    assert reading(text, separator=";").y.tolist() == ["p", "q"]


def test_a_surveys_questions_under_the_names_are_skipped_with_a_note(reading):
    rows = "".join(f"{20 + i % 9},{i % 4}.5,{'yn'[i % 2]}\n" for i in range(30))
    extra = "Your age?,Hours a day?,Do you agree?\nImportId QID1,ImportId QID2,ImportId QID3\n"
    data, clean = (reading(f"Q1,Q2,Q3\n{between}{rows}") for between in (extra, ""))
    assert data.X.equals(clean.X) and data.y.equals(clean.y)
    assert "Skipped line 2, under the names" in repr(data) and "Skipped line 3" in repr(data)


@pytest.mark.parametrize(("question", "end"), [('"Your\nage?"', "\n"), ("Your age?", "\n\n")])
def test_a_surveys_first_row_gives_the_names_over_numeric_answers(reading, question, end):
    rows = ["Q1,Q2,Q3", f"{question},Hours?,Agree?", "QID1,QID2,QID3"]
    rows += [f"{i % 9},{i % 4},{i % 2}" for i in range(30)]
    data = reading(end.join(rows) + end)
    assert list(data.X) == ["Q1", "Q2"] and len(data.X) == 30


def test_an_encoding_can_be_named(reading):
    data = reading("x,y\n1,żółw\n2,kot\n".encode("cp1250"), encoding="cp1250")
    assert data.y.tolist() == ["żółw", "kot"]


def test_a_quoted_line_break_is_one_value_and_later_lines_keep_their_numbers(reading):
    text = 'x,note,y\n1,"two\nlines",a\n2,"say ""hi""",b\n'
    assert reading(text).X["note"].tolist() == ["two lines", 'say "hi"']
    with pytest.raises(ValueError, match="line 5 has 2 fields"):
        reading(text + "3,c\n")


def test_columns_of_one_name_are_both_kept(reading):
    data = reading("x,x,x (2),y\n1,2,3,a\n4,5,6,b\n")
    assert data.X.iloc[0].to_dict() == {"x": 1, "x (2)'": 2, "x (2)": 3}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\ufeff \r\n", "is empty"),
        (",,\n,,\n", "has no values"),
        (HEADER, "no rows of data"),
        ("just\nwords\n", "separator="),
        (bytes(range(128)) * 4, "binary file"),
        (gzip.compress(CLEAN.encode(), mtime=0), "compressed archive"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "old .xls"),
        ("<!DOCTYPE html><p>Not found, sorry", "web page"),
        ('[{"a": 1, "b": 2}]', "JSON"),
        (CLEAN.replace("20", "2\0"), "line 3 holds a NUL"),
        ("x,y\nť,p\nŤ,q\n".encode("cp1250"), "not UTF-8 .* encoding="),
        (CLEAN.encode("utf-16-be"), "name its encoding="),
        (CLEAN.replace("6.75", "6,75"), "line 4 has 4 fields, not 3"),
        (CLEAN.replace("6.75,north,well", "6,75,north,"), "line 4 has 4 fields, not 3"),
        (CLEAN[:-5], "line 7 has 2 fields, not 3; .* cut short"),
        (CLEAN[:-7], "line 7 has 1 field, not 3"),
        (CLEAN[:-2], "cut short, inside the class 'il' on line 7"),
        ('x,site,y\n1,north,a\n2,",b\n3,",a\n4,east,b\n', "line 3 has a lone quote"),
        ("x,y\n1,AA\n2,Aa\n3,aa\n", r"were merged, which nominal=\['y'\] undoes"),
        ('x,boxes,y\n0.5,"1,2",a\n1.5,3,b\n2.5,"1,3",a\n', "'boxes' has commas"),
        (CLEAN.replace("20,", '20,"'), "line 3 opens a quote"),
        (CLEAN.replace("20,", '20,"big" '), "line 3 has a stray quote"),
        (CLEAN.replace("well", "ill"), "'outcome' has only one class, 'ill'"),
        ("x,y\n1,\n2,?\n", "class column 'y' is empty"),
        ("id,y\n1,a\n2,b\n", "no feature is left"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_broken_file_gets_one_sentence(reading, content, message):
    with pytest.raises(ValueError, match=f"^mine.csv: .*{message}") as refusal:
        reading(content)
    text = str(refusal.value)
    assert text.endswith(".") and ". " not in text and "\n" not in text
