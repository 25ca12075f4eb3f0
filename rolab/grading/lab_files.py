"""Of the files beside a lab's source, only those that the students' copy names go out.

So a backup, an export or a table of answers stays behind, whatever it is called.
"""

import re
from pathlib import PurePosixPath

from rolab._files import is_backup

MARKERS = re.compile(rb"BEGIN\W+(SOLUTION|HIDDEN\W+TESTS|MARK\W+SCHEME)")


def without_copies(files: dict[str, bytes]) -> dict[str, bytes]:
    """Less the source itself, and anything that an editor has made of it."""
    return {
        path: content
        for path, content in files.items()
        if not (path.endswith(".ipynb") or is_backup(path) or MARKERS.search(content))
    }


def named_files(text: str, files: dict[str, bytes]) -> dict[str, bytes]:
    """Those that `text` names, and those that its Python modules name in turn."""
    found: dict[str, bytes] = {}
    waiting = without_copies(files)
    while named := [path for path in waiting if _is_named(path, text)]:
        found |= {path: waiting.pop(path) for path in named}
        text = "\n".join(found[path].decode(errors="replace") for path in named if _is_code(path))
    return found


def _is_named(path: str, text: str) -> bool:
    """As table.csv or data/table.csv; as a whole folder, "data" or data/; or in an import."""
    file = PurePosixPath(path)
    ways = [rf"(?<![\w.-]){re.escape(file.name)}(?![\w-]|\.\w)"]
    for folder in map(re.escape, file.parts[:-1]):
        ways.append(rf"""["']{folder}["']|(?<![\w.-]){folder}/(?![\w.-]+\.\w)""")
    if _is_code(path):
        module = re.escape(file.parts[0].removesuffix(".py"))
        ways.append(rf"(?m:^\s*(from|import) +([\w. ]+, *)*{module}\b)")
    return bool(re.search("|".join(ways), text))


def _is_code(path: str) -> bool:
    return path.endswith(".py")
