"""Run lessons afresh and store their outputs, which nbval then holds them to.

python scripts/store_outputs.py          every lesson
python scripts/store_outputs.py 01 02    those whose names start so
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def store_outputs(path: Path) -> None:
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(METADATA), 5
    with TemporaryDirectory() as empty:  # so that nobody's progress file is read
        NotebookClient(notebook, coalesce_streams=True, record_timing=False).execute(cwd=empty)
    notebook.metadata = nbformat.from_dict(METADATA)  # drops the widgets' state
    for number, cell in enumerate(notebook.cells):
        cell.metadata = {key: cell.metadata[key] for key in ["tags"] if key in cell.metadata}
        for output in list(cell.get("outputs", [])):
            if output.get("name") == "stderr":
                sys.exit(f"{path.name}, cell {number}, warns:\n{output.text}")
            if "data" in output and "text/plain" not in output.data:
                cell.outputs.remove(output)
            elif "data" in output:  # the text says the key numbers; the rest needs a kernel
                output.update(data={"text/plain": output.data["text/plain"]}, metadata={})
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in sorted((ROOT / "notebooks").glob("*.ipynb")):
        if lesson.name.startswith(tuple(sys.argv[1:]) or ""):
            store_outputs(lesson)
            print("stored", lesson.name)
