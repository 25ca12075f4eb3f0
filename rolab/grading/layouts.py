"""What the platforms' file names say of the owners, and the names by which feedback goes back."""

import re
import unicodedata
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, replace

import pandas as pd
import yaml

from rolab.course.labs import plain_id
from rolab.grading.exports import File

PAPERWORK = re.compile(r"(?i)(index|readme)\b.*|.*(?<!\.ipynb)\.(txt|csv|md|xlsx|yml)")
ATTACHMENT = r"((?P<serial>\d+)_.*\..+|\w+\.html)"  # Canvas numbers its files as they come
# For each platform: an entry at the top of its download, and the same student's in a feedback zip.
LAYOUTS = {
    "Moodle": (
        r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_.*",
        r"\g<name>_\g<id>_assignsubmission_file_/feedback.html",
    ),
    "Blackboard": (r"(?P<id>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5}).*", ""),
    "Brightspace": (
        r"(?P<folder>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<attempt>[^-]*\d{4}.*?))( - .*)?",
        r"\g<folder>/feedback.html",
    ),
    "anonymous Canvas": (rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)_{ATTACHMENT}", r"\g<0>"),
    "Canvas": (rf"(?P<name>.+?)_(?P<late>LATE_|late_)?(?P<id>\d+)_{ATTACHMENT}", r"\g<0>"),
}


@dataclass(frozen=True)
class Owner:
    id: str  # the platform's. With no platform, it is just the name of a file or folder.
    platform: str = ""
    name: str = ""
    logins: Sequence[str] = ()  # the ids here that a student would know as their own
    late: bool = False
    attempt: str = ""  # sorts by time, if the platform gives any order


def with_owners(files: list[File], labs: list[str]) -> list[tuple[File, Owner]]:
    files = _unwrapped(files, labs)
    listed = _gradescope_owners(files)
    usernames = _blackboard_usernames(files)
    owned = []
    for file in files:
        if owner := platform_owner(file.parts[0], usernames):
            owned.append((file, owner))
        elif not _is_paperwork(file.parts):
            owners = listed.get(file.parts[0]) or [plain_owner(file.parts, labs)]
            owned += [(file, one) for one in owners]
        elif file.name != "submission_metadata.yml":
            print(f"Ignored {file.name!r}, which names no student.")
    return owned


def feedback_name(entry: str) -> str:
    """Where feedback on this entry stands in a zip for its platform, if that takes one."""
    for pattern, name in LAYOUTS.values():
        if match := re.fullmatch(pattern, entry):
            return unicodedata.normalize("NFC", match.expand(name))  # a Mac respells accents
    return ""


def platform_owner(entry: str, usernames: Collection[str] = ()) -> Owner | None:
    for platform, (pattern, _) in LAYOUTS.items():
        if match := re.fullmatch(pattern, entry):
            found = match.groupdict("")
            logins = []
            attempt = found.get("attempt") or _attempt(found.get("serial", ""))
            if platform == "Blackboard":  # title_username, and either may hold underscores
                known = [name for name in usernames if found["id"].endswith(f"_{name}")]
                found["id"] = max(known, key=len, default=found["id"].rpartition("_")[2])
                logins = [plain_id(found["id"])]
            elif platform == "Brightspace":  # Feb 1, 2027 905 AM
                time = re.sub(r"(?<=\d{4} )(\d\d?)(\d\d)\b", r"\1:\2", attempt)
                attempt = str(pd.to_datetime(time, errors="coerce"))
            name = found.get("name", "")
            late = bool(found.get("late"))
            return Owner(plain_id(found["id"]), platform, name, tuple(logins), late, attempt)
    return None


def canvas_owner(entry: str, numbers: Container[str]) -> Owner | None:
    """A name may hold digits, so take the reading whose number is one of these."""
    pattern = rf"(?=_(?P<late>LATE_|late_)?(?P<id>\d+)_{ATTACHMENT}$)"
    for found in re.finditer(pattern, entry):
        if found["id"] in numbers:
            name, attempt = entry[: found.start()], _attempt(found["serial"] or "")
            return Owner(found["id"], "Canvas", name, (), bool(found["late"]), attempt)
    return None


def _attempt(serial: str) -> str:
    """Padded, so that it sorts as text."""
    return serial and serial.zfill(20)


def plain_owner(parts: Sequence[str], labs: list[str]) -> Owner:
    """Each step of a path as an id: ada, ada.zip, ada (2).ipynb and ada_<lab>.ipynb say ada."""
    labels = []
    for depth, step in enumerate(parts, start=1):
        if depth == len(parts) or step.lower().endswith(".zip"):
            step = re.sub(r"(?i)( ?\(\d+\)|-Copy\d+)?(\.ipynb)?\.\w+$", "", step)
        for lab in labs:
            step = re.sub(rf"[ _-]*{re.escape(lab)}[ _-]*", "", step)
        labels.append(plain_id(step))
    # Further in, as in monday/2.ipynb, a number is more likely a version than a student.
    return Owner(labels[0], logins=[labels[0], *(x for x in labels[1:] if not x.isdecimal())])


def _unwrapped(files: list[File], labs: list[str]) -> list[File]:
    """Step inside a folder or zip that holds the whole class, but not into a lone student's."""
    work = [file for file in files if not _is_paperwork(file.parts)]
    tops = {file.parts[0] for file in work}
    if len(tops) != 1 or platform_owner(top := tops.pop()):
        return files
    inside = [file.parts[1:] for file in work if not _is_paperwork(file.parts[1:])]
    children = {parts[0] for parts in inside if parts}
    holders = {
        p[0] for p in inside if len(p) > 1 or "".join(p).lower().endswith((".ipynb", ".json"))
    }
    students = {name for name in holders if not name.startswith(tuple(labs))}
    nested = any(len(parts) > 1 and parts[0] in students for parts in inside)
    is_class = len(students) > 1 or nested or any(platform_owner(n) for n in children)
    if not is_class or top in _gradescope_owners(files):
        return files
    moved = [replace(f, parts=f.parts[1:]) if f.parts[0] == top else f for f in files]
    return _unwrapped(moved, labs)


def _is_paperwork(parts: tuple[str, ...]) -> bool:
    return len(parts) == 1 and bool(PAPERWORK.fullmatch(parts[0]))


def _blackboard_usernames(files: list[File]) -> set[str]:
    """Each attempt has a receipt, which begins "Name: Full Name (username)"."""
    receipts = [file for file in files if re.search(r"_attempt_[\d-]+\.txt$", file.parts[0])]
    firsts = [file.content.decode(errors="replace").partition("\n")[0] for file in receipts]
    return {name for line in firsts for name in re.findall(r"\(([^()]+)\)\s*$", line)}


def _gradescope_owners(files: list[File]) -> dict[str, list[Owner]]:
    listing = b"".join(file.content for file in files if file.parts == ("submission_metadata.yml",))
    owners: dict[str, list[Owner]] = {}
    try:
        # BaseLoader builds no objects, and keeps an id such as 0123 as it is written.
        for folder, facts in (yaml.load(listing, yaml.BaseLoader) or {}).items():
            for who in facts[":submitters"]:
                ids = tuple(plain_id(who[key]) for key in (":email", ":sid") if who.get(key))
                owner = Owner(ids[0], "Gradescope", who.get(":name", ""), ids)
                owners.setdefault(folder, []).append(owner)
    except (yaml.YAMLError, AttributeError, LookupError, TypeError) as error:
        raise ValueError("submission_metadata.yml is damaged: download it again.") from error
    return owners
