import datetime
import io
import zipfile

import pytest

ROWS = [
    ["dose", "site", "outcome"],
    [1.234, "north", "ill"],
    [20, "east", "well"],
    [3, None, "ill"],
]


def rewritten(data, old, new):
    """The workbook with its XML changed, as another program would have saved it."""
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    assert any(old in source.read(name) for name in source.namelist())
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def test_a_merged_title_margins_and_a_total_are_left_out(reading, workbook):
    rows = [[None, "Spring trial"], [], *([None, *row] for row in ROWS), ["Total", "=SUM(B4:B6)"]]
    data = reading(workbook(rows, lambda sheet: sheet.merge_cells("B1:D1")))
    assert (list(data.X), data.X["dose"].tolist()) == (["dose", "site"], [1.234, 20, 3])
    assert "'Spring trial'" in repr(data) and "Dropped row 7, a row of totals" in repr(data)


def test_a_cell_merged_downwards_fills_its_rows(reading, workbook):
    data = reading(workbook(ROWS, lambda sheet: sheet.merge_cells("B3:B4")))
    assert data.X["site"].tolist() == ["north", "east", "east"]


def test_dates_are_dropped_and_booleans_are_labels(reading, workbook):
    rows = [["day", "at", "member", "y"]]
    rows += [[datetime.date(2024, 1, i), datetime.time(i), i == 1, i] for i in (1, 2)]
    data = reading(workbook(rows))
    assert data.X.to_dict("list") == {"member": ["TRUE", "FALSE"]}
    assert data.y.tolist() == ["1", "2"]


def test_booleans_may_be_saved_as_words(reading, workbook):
    data = workbook([["x", "member", "y"], [1, True, "a"], [0, False, "b"]])
    for digit, word in [(b"1", b"true"), (b"0", b"false")]:
        data = rewritten(data, b't="b"><v>' + digit, b't="b"><v>' + word)
    assert reading(data).X.to_dict("list") == {"x": [1, 0], "member": ["TRUE", "FALSE"]}


def test_text_with_a_decimal_comma_never_changes_a_real_number(reading, workbook):
    data = workbook([*ROWS, ["12,5", "east", "well"]])
    with pytest.raises(ValueError, match="decimal="):
        reading(data)
    assert reading(data, decimal=",").X["dose"].tolist() == [1.234, 20, 3, 12.5]


def test_a_formula_needs_its_saved_result(reading, workbook):
    data = workbook([*ROWS, ["=2*2", "east", "well"]])
    for unsaved in [data, rewritten(data, b"<v />", b"<v>0</v>")]:
        with pytest.raises(ValueError, match="formula in column 'dose' on row 5 has no saved"):
            reading(unsaved)
    assert list(reading(data, drop="dose").X) == ["site"]
    assert reading(rewritten(data, b"<v />", b"<v>4</v>")).X["dose"][3] == 4


def test_a_formula_whose_result_is_empty_text_is_missing(reading, workbook):
    data = workbook([*ROWS, ['=""', "east", "well"]])
    saved = rewritten(data, b'<c r="A5">', b'<c r="A5" t="str">')
    assert reading(saved).X["dose"].isna().tolist() == [False, False, False, True]


def test_a_wrongly_stated_size_loses_no_rows(reading, workbook):
    assert len(reading(rewritten(workbook(ROWS), b'ref="A1:C4"', b'ref="A1:B2"')).y) == 3


def test_a_sheet_of_notes_is_passed_over(reading, workbook):
    data = reading(workbook(ROWS, lambda s: s.parent.create_sheet("Notes", 0).append(["Read me"])))
    assert "Read sheet 'Sheet', not 'Notes'" in repr(data)


def test_two_sheets_of_data_are_asked_about(reading, workbook):
    def add_autumn(sheet):
        autumn = sheet.parent.create_sheet("Autumn")
        for row in ROWS[:3]:
            autumn.append(row)

    data = workbook(ROWS, add_autumn)
    with pytest.raises(ValueError, match="'Sheet', 'Autumn'.* sheet="):
        reading(data)
    with pytest.raises(ValueError, match="sheet='Fall' is not among"):
        reading(data, sheet="Fall")
    assert len(reading(data, sheet="Autumn").y) == 2


def test_a_broken_workbook_is_refused(reading, workbook):
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("table.csv", "x,y")
    for data, message in [
        (workbook(ROWS)[:-200], "damaged or cut short"),
        (rewritten(workbook(ROWS), b"</sheetData>", b""), "damaged or cut short"),
        (workbook([]), "has no values"),
        (other.getvalue(), "zip archive but no .xlsx"),
    ]:
        with pytest.raises(ValueError, match=message):
            reading(data)


@pytest.mark.parametrize(
    "changes",
    [
        [
            (
                b"schemas.openxmlformats.org/spreadsheetml/2006/",
                b"purl.oclc.org/ooxml/spreadsheetml/",
            ),
            (
                b"schemas.openxmlformats.org/officeDocument/2006/",
                b"purl.oclc.org/ooxml/officeDocument/",
            ),
        ],
        [(b"<fill><patternFill /></fill>", b"<fill/>")],
        [(b'<family val="2" />', b'<family val="34" />')],
        [(b'<color theme="1" />', b'<color rgb="red" />')],
    ],
)
def test_strict_xml_and_odd_styles_change_nothing(reading, workbook, changes):
    data = workbook(
        [["day", *ROWS[0]], *([datetime.date(2024, 1, i), *ROWS[i]] for i in (1, 2, 3))]
    )
    usual = reading(data)
    for old, new in changes:
        data = rewritten(data, old, new)
    assert repr(reading(data)) == repr(usual) and "dates" in repr(usual)
