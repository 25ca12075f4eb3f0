"""What the site takes from others: pinned, fetched by npm and pip, and then served with it."""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
FROM_NPM = {
    "pyodide@314.0.8": [*PYODIDE_FILES, "python_stdlib.zip"],
    "reveal.js@5.2.1": ["dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE"],
    "minisearch@7.2.0": ["dist/umd/index.js", "LICENSE.txt"],
    "@fontsource-variable/ibm-plex-sans@5.3.1": [
        "files/ibm-plex-sans-latin-wght-normal.woff2",
        "files/ibm-plex-sans-latin-wght-italic.woff2",
        "files/ibm-plex-sans-greek-wght-normal.woff2",
        "LICENSE",
    ],
    "@fontsource/ibm-plex-mono@5.3.2": ["files/ibm-plex-mono-latin-400-normal.woff2", "LICENSE"],
    "@fontsource/stix-two-math@5.3.0": ["files/stix-two-math-latin-400-normal.woff2", "LICENSE"],
}
NUMPY = ["numpy==2.6.0", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
PINS = "pins.json"


def fetch_into(folder: Path) -> None:
    """Each package gets a folder of its name. If they are there already, no network is needed."""
    pins = json.dumps([FROM_NPM, NUMPY])
    if (folder / PINS).is_file() and (folder / PINS).read_text("utf-8") == pins:
        return
    if not (npm := shutil.which("npm")):
        raise ValueError(
            "The site's first build needs npm, which comes with Node.js. Install that."
        )
    print("Fetching Python for the browser, reveal.js and the fonts.", flush=True)
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, "vendor")
        packed = _said([npm, "pack", "--silent", "--pack-destination", scratch, *FROM_NPM]).split()
        for tarball, (package, files) in zip(packed, FROM_NPM.items(), strict=True):
            name = PurePosixPath(package.rpartition("@")[0]).name
            _unpack(Path(scratch, tarball), files, draft / name)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        _said([*pip, "--dest", str(draft / "pyodide"), *NUMPY])
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(draft, folder)
    (folder / PINS).write_text(pins, encoding="utf-8")


def _said(command: list[str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise ValueError(f"The site's first build needs the network. {done.stderr}".strip())
    return done.stdout


def _unpack(tarball: Path, files: list[str], folder: Path) -> None:
    folder.mkdir(parents=True)
    with tarfile.open(tarball) as archive:
        for file in files:
            content = archive.extractfile(f"package/{file}")
            assert content
            (folder / PurePosixPath(file).name).write_bytes(content.read())
