"""Where the running notebook is. The working folder may be elsewhere, or may have moved."""

from pathlib import Path

from IPython import get_ipython


def likely_folders() -> list[Path]:
    """Likeliest first: VS Code names the notebook, and other kernels start beside it."""
    shell = get_ipython()
    names = shell.user_ns if shell else {}
    named = [Path(file).parent for file in [names.get("__vsc_ipynb_file__")] if file]
    visited = [*map(Path, names.get("_dh", [])), Path.cwd()]
    return [folder for folder in named + visited if folder.is_dir()]


def beside_notebook(file: str | Path) -> Path:
    """The file of this name that lies by the notebook. If none does, the name as it was given."""
    places = (folder / file for folder in likely_folders())
    return next(filter(Path.is_file, places), Path(file))
