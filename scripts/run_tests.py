"""Run every test, after getting a Chromium for the browser tests. Arguments go to pytest."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path


def get_chromium() -> None:
    if shutil.which("chromium"):
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian":
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    else:
        libraries = ["--with-deps"] if is_root else []
        playwright = [sys.executable, "-m", "playwright"]
        subprocess.run([*playwright, "install", *libraries, "chromium"], check=True)


if __name__ == "__main__":
    get_chromium()
    pytest = [sys.executable, "-m", "pytest", "-q", "-n", "2", "--dist", "loadgroup"]
    pytest.append("--no-loadscope-reorder")  # so that the long browser group starts first
    sys.exit(subprocess.run([*pytest, *sys.argv[1:]], cwd=Path(__file__).parents[1]).returncode)
