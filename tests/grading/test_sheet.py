"""The platform's sheet goes back as it came, but for the final marks."""

import pytest

from rolab.grading.roster import Roster
from rolab.grading.sheet import Sheet
from tests.grading.classroom import grade, grades, mark, own_work
from tests.grading.platforms import download, roster


def filled(course):
    return (course / "upload/own-marks.csv").read_bytes().decode()


def test_moodles_worksheet_gets_only_final_marks_and_may_come_late(own):
    work = {1: own_work(own, "ab1"), 2: own_work(own, "ab2", written=True), 3: own_work(own, "ab1")}
    grade(own, download("Moodle", "own", work))
    listed = roster("Moodle", [1, 2, 3, 4]).replace("Submitted", "Submitted - 2 days late", 1)
    grade(own, None, listed)
    assert filled(own) == listed.replace("late,,", "late,60.00,")  # 3 of 5, on a scale of 100
    assert [row["late"] for row in grades(own).values()] == ["2 days", "", "", ""]


@pytest.mark.parametrize(("heading", "name"), [("", ""), ("Full name,", "A B,")])
def test_a_worksheet_with_no_logins_is_filled(own, heading, name):
    rows = f"Identifier,{heading}Grade,Maximum grade\nParticipant 4701,{name}@,5\n"
    rows += f"Participant 4702,{name},5\n"
    got = grade(own, download("Moodle", "own", {1: own_work(own, "ab1")}), rows.replace("@", ""))
    assert got == {"4702": "no submission", "ab1": "3.0"}
    assert filled(own) == rows.replace("@", "3.00")


def test_a_scale_gets_a_message(own, capsys):
    rows = 'Identifier,Email address,Grade,Scale\nParticipant 4701,ab1,,"Fail\nPass"\n'
    grade(own, download("Moodle", "own", {1: own_work(own, "ab1")}), rows)
    assert "on a scale" in capsys.readouterr().out and not list(own.glob("upload/*.csv"))


def test_an_entry_on_the_platform_is_kept_unless_it_is_our_earlier_mark(own):
    rows = "Student,ID,SIS Login ID,Own (5)\nA,4701,ab1,{}\nB,4702,ab2,{}\nC,4703,ab3,{}\n".format
    work = {n: own_work(own, f"ab{n}") for n in (1, 2, 3)}
    grade(own, download("Canvas", "own", work), rows("", "", ""))
    mark(own, "own", "ab1", 2)
    grade(own, None, rows("3.00", "EX", "4"))
    assert filled(own) == rows("5.00", "EX", "4")
    assert "'EX' is kept" in grades(own)["ab2"]["notes"]
    assert "'3.00', an earlier total, is replaced" in grades(own)["ab1"]["notes"]


def test_canvass_gradebook_is_filled_in_the_labs_column_or_in_a_new_one():
    sheet = Sheet((listed := roster("Canvas", [1])).encode())
    assert sheet.filled("lab4-mcnemar", 30, {3: 24.5}, {})[0].decode() == listed.replace(
        "50,,", "50,24.50,"
    )
    added = [
        line.split(",") for line in sheet.filled("lab40", 22, {3: 0}, {})[0].decode().splitlines()
    ]
    assert [row.pop(-2) for row in added] == ["lab40", "", "22", "0.00"]
    assert list(map(",".join, added)) == listed.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_every_other_byte_goes_back(encoding, end):
    lines = [
        '"Student";ID;SIS Login ID;Lab 2 prep quiz (4);Lab 2 (5);Notes',
        "    Points Possible;;;;10,00;",
        "",
        'José;7;"ab";-1,50;@;"- clear; ""good""\nwork"',
    ]
    before, after = (end.join(lines).replace("@", mark).encode(encoding) for mark in ("", "7,33"))
    assert Sheet(before).filled("lab2-oracles", 30, {3: 22}, {}) == (after, {})


def test_two_students_with_one_username_are_never_mixed_up():
    listed = Roster.parsed(b"student\nab@one.example\nab@two.example", "r.csv")
    found = map(listed.find, ["ab@two.example", "ab", "ab@three.example"])
    assert list(found) == ["ab@two.example", "", ""]
