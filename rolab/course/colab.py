"""What a notebook calls in Google Colab. It imports little, since Colab may lack the rest."""

import base64
import mimetypes
import os
import subprocess
import sys
import tomllib
from html import escape
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from rolab.course.markup import Shown

NOT_NEEDED = "jupyterlab"  # Colab takes its place


def in_colab() -> bool:
    return "google.colab" in sys.modules


def start(package: Path, folder: Path) -> None:
    """Work in `folder`, with the rolab in `package`. Both are on the student's Drive."""
    if lacking := _lacking(package):
        print(f"Installing {', '.join(lacking)}.", flush=True)
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", *lacking], check=True)
    os.chdir(folder)
    # For the kernel that checks a lab, and for `!python -m rolab`.
    paths = [str(package), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    print(f"Ready. Your work is kept in {folder}")


def _lacking(package: Path) -> list[str]:
    project = tomllib.loads((package / "pyproject.toml").read_text("utf-8"))["project"]
    needs = map(Requirement, project["dependencies"])
    return [str(need) for need in needs if need.name != NOT_NEEDED and not _is_met(need)]


def _is_met(need: Requirement) -> bool:
    try:
        return need.specifier.contains(metadata.version(need.name), prereleases=True)
    except metadata.PackageNotFoundError:
        return False


def picture(file: str, description: str) -> Shown:
    return picture_of(file, Path(file).read_bytes(), description)


def picture_of(file: str, content: bytes, description: str) -> Shown:
    """Colab's text cells cannot show a file beside the notebook, but an output can hold it."""
    address = data_address(file, content)
    image = f'<img src="{address}" alt="{escape(description)}" style="max-width:100%">'
    return Shown(description, {"text/html": image})


def data_address(file: str, content: bytes) -> str:
    return f"data:{mimetypes.guess_type(file)[0]};base64,{base64.b64encode(content).decode()}"
