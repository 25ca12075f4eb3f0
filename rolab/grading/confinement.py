"""A grading kernel may write to its own folder, read Python and the system, and use no TCP."""

import json
import os
import re
import site
import sys
from importlib.util import find_spec
from pathlib import Path

import rolab
from rolab._shipped import shipped

LANDLOCK_WITH_TCP = 4  # its version in Linux 6.7
SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc", "/proc", "/sys"]
# Not all of an environment, which may have been made in the folder that holds the course.
OF_PYTHON = ["bin", "lib", "lib64", "etc", "share", "pyvenv.cfg"]
# Any other variable may hold a password.
VARIABLES = re.compile(r"PATH|LANG|LC_\w+|TZ|LD_\w+|CONDA_PREFIX|VIRTUAL_ENV|PYTHON(?!PATH)\w+")
# IPython would run `!command` in a terminal, and terminals are out of reach.
SHELL_WITHOUT_TERMINAL = (
    "get_ipython().system = lambda command: print("
    "__import__('subprocess').getoutput(get_ipython().var_expand(command, depth=1)))"
)


def landlock_version() -> int:
    """0 where there is none."""
    if sys.platform != "linux" or find_spec("py_landlock") is None:
        return 0
    import py_landlock

    try:
        return py_landlock.get_abi_version()
    except (py_landlock.LandlockError, OSError):  # a container may refuse the call
        return 0


def why_unconfined(course: Path) -> str:
    """Empty if students' code can be kept from this course's folder, and from the network."""
    if sys.platform != "linux":
        return "that needs Linux"
    if find_spec("py_landlock") is None:
        return "the package py-landlock is missing, so install rolab's teach extra again"
    if landlock_version() < LANDLOCK_WITH_TCP:
        return "that needs Linux 6.7 or later, with Landlock turned on"
    for tree in _readable():
        if course.is_relative_to(tree):
            return f"the course is inside {tree}, which a kernel has to read"
    return ""


def launcher(own_folders: list[str]) -> list[str]:
    """What goes before the kernel's command."""
    rights = {"read": list(map(str, _readable())), "write": own_folders}
    return [sys.executable, "-P", str(Path(__file__).with_name("_launcher.py")), json.dumps(rights)]


def environment(home: Path) -> dict[str, str]:
    """rolab is reached through links, since the rest of a clone may hold courses and downloads."""
    (links := home / "lib").mkdir()
    for folder in _rolabs_folders():
        (links / folder.name).symlink_to(folder)
    kept = {name: value for name, value in os.environ.items() if VARIABLES.fullmatch(name)}
    # Workers would need /dev/shm, which everyone shares.
    return kept | {"PYTHONPATH": str(links), "JOBLIB_MULTIPROCESSING": "0"}


def _rolabs_folders() -> list[Path]:
    return [Path(rolab.__file__).parent, shipped("data"), shipped("notebooks")]


def _readable() -> list[Path]:
    of_python = [
        Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in OF_PYTHON
    ]
    packages = [*site.getsitepackages(), site.getusersitepackages()]
    trees = [*of_python, *map(Path, [*SYSTEM, *packages]), *_rolabs_folders()]
    return sorted({tree.resolve() for tree in trees if os.path.exists(tree)})
