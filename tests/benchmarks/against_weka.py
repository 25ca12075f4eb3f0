"""CPU time of the 30 methods beside Weka's, on the first of the same ten folds of each set.

Needs Debian's `weka` package and a JDK. Weka takes about twenty minutes, most of it on letter.
Run: python tests/benchmarks/against_weka.py [SET ...]
"""

import csv
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import rolab
from rolab.datasets.bundled import PAPER_2007
from rolab.experiments.runner import EncodedData
from rolab.experiments.stored import table_methods
from rolab.experiments.study import run_fold

WEKA = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")
DECORATE_FAILS = {"anneal", "hypothyroid", "sick"}  # in Weka
SINGLED_OUT = ["mushroom", "splice", "letter"]
SMALL = ["glass", "credit-rating", "sonar"]


def write_arff(data, path):
    sizes = [None if c is None else len(c) for c in (*data.schema.categories, data.schema.classes)]
    lines = [f"@relation {data.name}"]
    for j, size in enumerate(sizes):
        kind = "numeric" if size is None else f"{{{','.join(map(str, range(size)))}}}"
        lines.append(f"@attribute a{j} {kind}")
    lines.append("@data")
    for row in np.column_stack([data.values, data.y]):
        lines.append(",".join("?" if np.isnan(cell) else f"{cell:.17g}" for cell in row))
    path.write_text("\n".join(lines))


def weka_seconds(sets, scratch):
    """One Java process for all sets, so that its compiler warms up once. It times only the
    working thread, which leaves out Java's start, its garbage collector and its compiler.
    It ends before rolab starts: side by side, the two would slow each other."""
    source = Path(__file__).with_name("PaperGrid.java")
    subprocess.run(["javac", "-cp", WEKA, "-d", scratch, source], check=True)
    files = [scratch / f"{data.name}.arff" for data in sets]
    for data, file in zip(sets, files, strict=True):
        write_arff(data, file)
    java = ["java", "-Dfolds=1", "-cp", f"{WEKA}{os.pathsep}{scratch}", "PaperGrid"]
    command = [*java, "1", "1", "(?!.*L=50).*", *files]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    lines = csv.reader(run.stdout.splitlines())
    return [sum(float(next(lines)[-1]) for _ in rolab.METHODS) for _ in sets]


def rolab_seconds(data):
    start = time.process_time()
    run_fold(table_methods(2), data, data.split(10)[0])
    return time.process_time() - start


if __name__ == "__main__":
    names = sys.argv[1:] or [name for name in PAPER_2007 if name not in DECORATE_FAILS]
    sets = [EncodedData.of(name) for name in names]
    seconds = {}
    with TemporaryDirectory() as scratch:
        theirs = weka_seconds(sets, Path(scratch))
    # rolab's turn is so short that one busy moment on the machine could sway it.
    turns = [[rolab_seconds(data) for data in sets] for _ in range(5)]
    for data, weka, ours in zip(sets, theirs, np.median(turns, axis=0), strict=True):
        seconds[data.name] = weka, ours
        print(f"{data.name}: Weka {weka:.1f} s, rolab {ours:.2f} s")
    groups = {f"all {len(names)} sets": names, ", ".join(SMALL): SMALL}
    for label, group in (groups | {name: [name] for name in SINGLED_OUT}).items():
        if set(group) <= set(names):
            weka, ours = np.sum([seconds[name] for name in group], axis=0)
            print(f"{label}: Weka {weka:.1f} s, rolab {ours:.2f} s, {weka / ours:.1f}×")
