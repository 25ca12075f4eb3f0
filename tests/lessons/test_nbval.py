import os
import shutil
import subprocess
import sys

from tests.lessons.running import LESSONS, NOTEBOOKS


def test_every_untouched_lesson_gives_its_stored_outputs(tmp_path):
    shutil.copy(NOTEBOOKS.parent / "conftest.py", tmp_path)  # a copy, away from anyone's progress
    copies = [shutil.copy(NOTEBOOKS / f"{lesson}.ipynb", tmp_path) for lesson in LESSONS]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "nbval.plugin", "--nbval", *copies],
        cwd=tmp_path,
        env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, f"{result.stdout}\nIf intended, run scripts/store_outputs.py."
