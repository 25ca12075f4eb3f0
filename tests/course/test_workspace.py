import nbformat
import pytest

from rolab.course.labs import student_copies
from rolab.course.workspace import hand_out
from tests.lessons.running import LESSONS


def test_every_lesson_and_lab_is_handed_out_without_outputs(tmp_path):
    written = hand_out(tmp_path / "mon cours é")
    assert sorted(path.stem for path in written if path.parent.name != "labs") == LESSONS
    assert {path.name for path in written if path.parent.name == "labs"} == set(student_copies())
    for path in written:
        cells = nbformat.read(path, as_version=4).cells
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


def test_a_later_run_adds_what_is_missing_and_overwrites_nothing(tmp_path):
    first, second, *_ = hand_out(tmp_path)
    first.write_text("my work")
    second.unlink()
    assert hand_out(tmp_path) == [second]
    assert first.read_text() == "my work"


def test_a_failed_write_leaves_no_half_lesson(tmp_path, monkeypatch):
    def full_disk(notebook, file):
        file.write("{")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(nbformat, "write", full_disk)
    with pytest.raises(ValueError, match="No space left"):
        hand_out(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_file_in_place_of_the_folder_is_refused_by_name(tmp_path):
    (tmp_path / "taken").write_text("")
    with pytest.raises(ValueError, match="taken"):
        hand_out(tmp_path / "taken")
