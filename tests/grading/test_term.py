"""One term, played in two ways: step by step, and with the downloads and the roster held back."""

import contextlib
import io
import re
import shutil
import zipfile

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grading.classroom import (
    cell,
    course_command,
    grade,
    grades,
    hand_in,
    mark,
    own_work,
    settle,
    without_kernels,
)
from tests.grading.platforms import roster

STUDENTS = [1, 2, 3]
NAMES = {
    "Canvas": "{name}_470{n}_{time}_own.ipynb",
    "Blackboard": "Lab_ab{n}_attempt_2027-02-01-09-00-{time:02}_own.ipynb",
    "Brightspace": "470{n}-88 - {name} - Feb 1, 2027 9{time:02} AM/own.ipynb",
    "Moodle": "{name}_470{n}_assignsubmission_file/own.ipynb",
}
KINDS = ["right", "right", "wrong", "reworded", "copied", "no id", "corrupt", "blank"]
student = st.sampled_from(STUDENTS)
upload = st.tuples(st.just("upload"), student, st.sampled_from(KINDS))
decision = st.sampled_from(["accept", "draw", "join", "share", "remove", "undo"])
event = st.one_of(
    upload,
    upload,
    st.tuples(st.just("settle"), student, decision),
    st.tuples(st.just("mark"), student, st.integers(0, 2)),
    st.tuples(st.just("mend"), st.just(0), st.just("")),
    st.tuples(st.just("points"), st.just(0), st.sampled_from([0.5, 1, 3])),
    st.tuples(st.just("rename"), student, st.just("")),
    st.tuples(st.just("roster"), student, st.sampled_from(["leaves", "returns"])),
)


def neighbour(n):
    return f"ab{n % len(STUDENTS) + 1}"


def work(course, n, kind):
    if kind == "corrupt":
        return "{"
    notebook = own_work(course, {"copied": neighbour(n), "no id": ""}.get(kind, f"ab{n}"))
    cell(notebook, "why").source = f"Secret of ab{n}, {'put anew' if kind == 'reworded' else ''}."
    if kind == "wrong":
        cell(notebook, "findings").source = "found = 0"
    if kind == "blank":
        notebook = nbformat.read(course / "release/own/own.ipynb", 4)
    return nbformat.writes(notebook)


class Term:
    def __init__(self, course, layout):
        self.course, self.layout, self.waiting = course, layout, {}
        self.has_roster, self.given_away, self.rows = False, set(), {}
        self.names = {n: f"student{n}" for n in STUDENTS}

    def command(self, action, *words):
        """Every mark that differs from the last grades.csv must have been listed."""
        with contextlib.redirect_stdout(said := io.StringIO()):
            action(self.course, *words)
        rows = {
            name: (row["auto"], row["written"], row["total"])
            for name, row in grades(self.course).items()
            if row["auto_max"]
        }
        listed = set(re.findall(r"(?m)^  (\S+): .* -> .*: \S", said.getvalue()))
        assert listed == {s for s in rows | self.rows if rows.get(s) != self.rows.get(s)}
        self.rows = rows
        for row in grades(self.course).values():
            assert row["status"] != "graded" or float(row["total"]) <= float(row["total_max"])

    def download(self, with_roster=False):
        listed = roster("own", STUDENTS) if with_roster and not self.has_roster else None
        self.command(grade, self.waiting, listed)
        self.has_roster, self.waiting = self.has_roster or with_roster, {}

    def upload(self, time, n, content):
        name = NAMES[self.layout].format(n=n, time=time, name=self.names[n])
        # These two give only a student's latest attempt, so an earlier one needs its own download.
        if self.layout in ("Canvas", "Moodle") and any(f"_470{n}_" in x for x in self.waiting):
            self.download()
        self.waiting[name] = content

    def decide(self, kind, n, what):
        """The lecturer looks at everything so far, and then acts."""
        self.download(with_roster=True)
        if kind == "roster":
            listed = [each for each in STUDENTS if each != n or what == "returns"]
            before = self.rows
            self.command(grade, None, roster("own", listed))
            assert self.rows == before
        if not (row := grades(self.course).get(f"ab{n}")):  # they left, with nothing handed in
            return
        if kind == "mark" and row["auto"]:
            with contextlib.suppress(ValueError):  # a shared upload is under the partner's name
                mark(self.course, "own", f"ab{n}", what, f"Comment for ab{n}.")
        elif kind == "settle" and (row["status"] != "no submission" or what == "undo"):
            flags = {"accept": [], "draw": ["--draw", f"ab{n}"]}.get(what, [f"--{what}"])
            if what in ("join", "share"):
                flags.append(neighbour(n))
                self.given_away.add(neighbour(n))
            try:
                self.command(settle, f"ab{n}", *flags)
            except ValueError as error:
                assert what == "undo" and "No decision" in str(error)

    def play(self, events, contents, pauses):
        for time, (kind, n, what) in enumerate(events, start=1):
            if kind == "upload":
                self.upload(time, n, contents[n, what])
            elif kind == "mend":
                source = self.course / "source/own/own.ipynb"
                hand_in(source, source.read_text().replace("assert ", "assert 1 and "))
                course_command("release", self.course)
            elif kind == "points":
                source = nbformat.read(self.course / "source/own/own.ipynb", 4)
                cell(source, "why").metadata.nbgrader.points = what
                hand_in(self.course / "source/own/own.ipynb", source)
                course_command("release", self.course)
            elif kind == "rename":
                self.names[n] += "x"
            else:
                self.decide(kind, n, what)
            if pause := pauses[time - 1]:
                self.download(with_roster=pause == "roster")
        self.download(with_roster=True)
        files = [*self.course.glob("feedback/*/*/*"), *self.course.glob("upload/*")]
        return grades(self.course), {f.relative_to(self.course): f.read_bytes() for f in files}


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    layout=st.sampled_from(list(NAMES)),
    events=st.tuples(
        st.lists(upload, min_size=2, max_size=4), st.lists(event, min_size=3, max_size=10)
    ).map(lambda pair: pair[0] + pair[1]),
    pauses=st.lists(st.sampled_from(["", "grade", "grade", "roster"]), min_size=14, max_size=14),
)
def test_the_same_term_ends_the_same_however_it_is_batched(
    released_draws, tmp_path_factory, layout, events, pauses
):
    contents = {(n, what): work(released_draws, n, what) for k, n, what in events if k == "upload"}
    ends = []
    with without_kernels():
        for these in (pauses, [""] * len(pauses)):
            course = shutil.copytree(released_draws, tmp_path_factory.mktemp("term") / "course")
            ends.append((term := Term(course, layout)).play(events, contents, these))
    assert ends[0] == ends[1]
    pages = {p.parts[-3]: p.read_text("utf-8") for p in course.glob("feedback/*/*/*")}
    for packed in course.glob("upload/*.zip"):
        with zipfile.ZipFile(packed) as archive:
            for name in archive.namelist():
                owner = "ab" + re.search(r"470(\d)", name)[1]
                assert f"feedback for {owner}" in (text := archive.read(name).decode())
                pages[owner] += text
    for name in pages.keys() - term.given_away:
        assert set(re.findall(r"Secret of (\w+)", pages[name])) <= {name}
