"""The wheel carries the course, and works far from the repository."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.lessons.running import LESSONS, NOTEBOOKS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", site]
    subprocess.run(build, cwd=NOTEBOOKS.parent, check=True)
    with zipfile.ZipFile(next(site.glob("*.whl"))) as wheel:
        wheel.extractall(site)

    def run(program, folder):
        prelude = f"import rolab; assert rolab.__file__.startswith({str(site)!r})\n"
        command, environment = [sys.executable, "-c", prelude + program], {"PYTHONPATH": str(site)}
        return subprocess.check_output(command, cwd=folder, env=os.environ | environment, text=True)

    return run


def test_every_lesson_opens_in_a_folder_with_no_course(python, tmp_path):
    program = f"for name in {LESSONS}: print(rolab.course.Lesson(name).panels.__file__)"
    files = python(program, tmp_path).splitlines()
    assert len(files) == len(LESSONS) and not any(str(NOTEBOOKS) in file for file in files)


def test_binders_layout_is_made_and_a_lesson_there_uses_the_code_beside_it(python, tmp_path):
    script = (NOTEBOOKS.parent / "binder" / "postBuild").read_text().split("PYTHON")[1].lstrip("'")
    python(f"import sys; sys.prefix = {str(tmp_path)!r}\n{script}", tmp_path)
    assert "rolab-course/00-start-here" in next(tmp_path.glob("etc/**/*.json")).read_text()
    program = "p = rolab.course.Lesson('01c-words').panels; print(p.__file__, len(p.messages()[1]))"
    said = python(program, tmp_path / "rolab-course")
    assert said == f"{tmp_path / 'rolab-course/lessons/words/panels.py'} 1000\n"
