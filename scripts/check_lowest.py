"""Use rolab on the lowest versions that pyproject.toml allows, with Google Colab's kernel.

It runs the README's example, `rolab compare`, the lessons and a lab, outside the checkout.
"""

import argparse
import re
import subprocess
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
# From pip-freeze.txt in googlecolab/backend-info. Colab has these, and no JupyterLab.
COLABS_KERNEL = [
    "ipykernel==6.17.1",
    "ipython==7.34.0",
    "jupyter_client==7.4.9",
    "notebook==6.5.7",
    "traitlets==5.7.1",
    "widgetsnbextension==3.6.10",
]
COMPARING = """
import rolab.cli
iris = rolab.load("iris")
iris.X.assign(kind=iris.y).to_csv("iris.csv", index=False)
assert not rolab.cli.main(["compare", "iris.csv", "--repeats", "1", "--out", "result"])
"""
LESSONS = """
import sys
from pathlib import Path
from rolab.course.self_check import run_lesson
from rolab.course.workspace import copy_course

course = copy_course(Path("course"))
paths = sorted(course.glob("*.ipynb"))
names = [path.stem for path in paths if not sys.argv[1:] or path.stem.split("-")[0] in sys.argv]
assert names, "There is no such lesson."
faults = {name: run_lesson(course, name) for name in names}
print(*(f"{name}: {found or 'runs'}" for name, found in faults.items()), sep="\\n")
sys.exit(any(faults.values()))
"""
LAB = """
import contextlib, io
from pathlib import Path
from rolab.course import check_lab
from rolab.course.labs import bundled_sources

solved = bundled_sources()[0].read_text("utf-8")
Path("lab.ipynb").write_text(solved.replace('Student(\\\\"\\\\")', 'Student(1)'), "utf-8")
with contextlib.redirect_stdout(io.StringIO()) as said:
    check_lab("lab.ipynb")
assert "every check passes" in said.getvalue(), said.getvalue()
"""


def lowest_python(folder: Path) -> str:
    """A new environment in `folder`, with a wheel of rolab in it."""
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lowest = [each.replace(">=", "==") for each in declared["dependencies"]]
    lowest = [each for each in lowest if not each.startswith("jupyterlab")]
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(folder)
    python = builder.ensure_directories(folder).env_exe
    install = [python, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*install, *lowest, *COLABS_KERNEL], check=True)
    subprocess.run([*install, "--no-deps", ROOT], check=True)
    return python


def use(python: str, folder: Path, lessons: list[str]) -> None:
    example = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))[0]
    for program in (example, COMPARING, LESSONS, LAB):
        subprocess.run([python, "-c", program, *lessons], cwd=folder, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="such as 00 02 (default: all)")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        use(lowest_python(Path(scratch, "env")), Path(scratch), given.lessons)
    print("All of it ran at the lowest versions.")
