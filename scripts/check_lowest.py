"""Install a wheel of rolab beside the lowest versions that pyproject.toml allows, and use it.

It runs the README's example, `rolab compare` and lesson 02, outside the checkout.
"""

import re
import subprocess
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
USES = """
import nbclient, nbformat, rolab.cli
iris = rolab.load("iris")
iris.X.assign(kind=iris.y).to_csv("iris.csv", index=False)
assert not rolab.cli.main(["compare", "iris.csv", "--repeats", "1", "--out", "result"])
assert not rolab.cli.main(["copy", "course"])
lesson = nbformat.read("course/02-random-oracles.ipynb", 4)
nbclient.NotebookClient(lesson).execute(cwd="course")
outputs = [output for cell in lesson.cells for output in cell.get("outputs", [])]
assert not [output.text for output in outputs if output.get("name") == "stderr"]
"""

if __name__ == "__main__":
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lowest = [each.replace(">=", "==") for each in declared["dependencies"]]
    example = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))[0]
    with TemporaryDirectory() as folder:
        builder = venv.EnvBuilder(with_pip=True)
        builder.create(Path(folder, "env"))
        python = builder.ensure_directories(Path(folder, "env")).env_exe
        subprocess.run([python, "-m", "pip", "install", "-q", ROOT, *lowest], check=True)
        for program in (example, USES):
            subprocess.run([python, "-c", program], cwd=folder, check=True)
    print("All three ran at the lowest versions.")
