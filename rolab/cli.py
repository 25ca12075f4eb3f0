"""The `rolab` command. Each sub-command imports what it needs when it runs."""

import argparse
import io
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

import rolab
from rolab import grading
from rolab._advice import flag, shell_word, worded_by
from rolab._checks import check_count, listed_names
from rolab.comparison.trial import METRICS
from rolab.datasets.bundled import PAPER_2007
from rolab.datasets.dataset import Dataset
from rolab.datasets.reading import column_names

# rolab.read's options, which `rolab compare` and `rolab predict` take as flags.
READING: dict[str, dict[str, Any]] = {
    "target": {"metavar": "COLUMN", "help": "the class column (default: the last)"},
    "nominal": {"metavar": "COLUMN", "action": "append", "help": "a column of labels or codes"},
    "numeric": {"metavar": "COLUMN", "action": "append", "help": "a column of numbers"},
    "drop": {"metavar": "COLUMN", "action": "append", "help": "a column to leave out"},
    "missing": {"metavar": "VALUE", "action": "append", "help": "a value that means no value"},
    "header": {"metavar": "LINE", "type": int, "help": "the line with the names; 0 for none"},
    "separator": {"help": "one character, tab or space"},
    "decimal": {"metavar": "MARK", "help": "a point or a comma"},
    "encoding": {"help": "such as utf-8 or cp1252"},
    "sheet": {"help": "a workbook's sheet"},
}
OF_NEW_ROWS = ("numeric", "missing", "header", "separator", "decimal", "encoding", "sheet")
USUAL_FOLDER = "default: this folder if it holds a course, and otherwise rolab-course"
CROSS_VALIDATION = {"folds": "10", "repeats": "up to 10, fewer on a large table", "seed": "1"}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console need not have every letter
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    # All that follows `lab [DIR]` is JupyterLab's, or the 9000 of `--port 9000` would be a folder.
    ours = len(words)
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        ours = 2 if words[1:] and not words[1].startswith("-") else 1
    arguments = _parser().parse_args(words[:ours])
    arguments.jupyter_options = words[ours:]
    try:
        with worded_by(flag):
            return int(arguments.run(arguments) or 0)
    except ValueError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nStopped.", getattr(arguments, "on_stop", ""), file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rolab", description=rolab.__doc__)
    parser.add_argument("--version", action="version", version=f"rolab {rolab.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    lab = commands.add_parser(
        "lab",
        help="copy the lessons to a folder and open them in JupyterLab",
        usage="rolab lab [DIR] [JupyterLab's options]",
    )
    copy = commands.add_parser("copy", help="copy the lessons to a folder, and start no server")
    copy.add_argument(
        "--new-editions",
        action="store_true",
        help="also renew the lessons that you have worked in, and carry your answers over",
    )
    copy.add_argument(
        "--from", dest="handout", metavar="HANDOUT", type=Path, help="a lecturer's folder or zip"
    )
    for command, run in [(lab, _lab), (copy, _copy)]:
        command.add_argument("folder", nargs="?", metavar="DIR", type=Path, help=USUAL_FOLDER)
        command.set_defaults(run=run)

    reproduce = commands.add_parser("reproduce", help="rerun one of the two papers")
    papers = reproduce.add_subparsers(required=True, metavar="STUDY")
    ranks = papers.add_parser("ranks", help="2007: 30 methods ranked on 35 data sets")
    ranks.add_argument("--table", type=int, choices=(2, 3), default=2, help="the paper's table")
    ranks.add_argument("--datasets", type=listed_names, default=PAPER_2007, metavar="A,B")
    ranks.add_argument("--methods", type=listed_names, default=rolab.METHODS, metavar="A,B")
    ranks.add_argument("--repeats", type=int, default=10, metavar="N", help="of the ten folds")
    ranks.add_argument("--jobs", type=int, default=-1, metavar="N", help="default: all cores")
    ranks.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler")
    ranks.set_defaults(run=_ranks, on_stop="Finished folds are saved: the same command resumes.")
    mcnemar = papers.add_parser("mcnemar", help="2015: four classifiers and McNemar's test")
    mcnemar.add_argument("--extras", action="store_true", help="also go past the paper")
    mcnemar.set_defaults(run=_mcnemar)

    compare = commands.add_parser("compare", help="compare classifiers on your own table")
    compare.add_argument("file", metavar="FILE", help="CSV, TSV, ARFF or xlsx")
    compare.add_argument("--methods", type=listed_names, metavar="A,B")
    compare.add_argument("--groups", metavar="COLUMN", help="says which rows belong together")
    compare.add_argument(
        "--time",
        nargs="?",
        const=True,
        metavar="COLUMN",
        help="train only on the past, by this column or else by the rows' order",
    )
    compare.add_argument(
        "--independent",
        action="store_true",
        default=None,
        help="you vouch that the rows are separate cases, and that no column gives the class",
    )
    compare.add_argument("--metric", choices=METRICS, default="accuracy", help="what is tested")
    for option, default in CROSS_VALIDATION.items():
        compare.add_argument(f"--{option}", type=int, metavar="N", help=f"default: {default}")
    compare.add_argument("--jobs", type=int, dest="n_jobs", metavar="N", help="default: all cores")
    compare.add_argument(
        "--predictions",
        type=listed_names,
        metavar="A,B",
        help="columns of predicted labels, to compare with --target; nothing is fitted",
    )
    compare.set_defaults(run=_compare)

    predict = commands.add_parser("predict", help="fit on one file, and predict another's rows")
    predict.add_argument("file", metavar="TRAIN", help="rows with their classes")
    predict.add_argument("new", metavar="NEW", help="rows with the same columns, in any order")
    predict.add_argument("--method", required=True, metavar="NAME", help="as compare names it")
    predict.add_argument("--out", required=True, type=_folder, metavar="FILE", help="a new CSV")
    predict.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    predict.set_defaults(run=_predict)
    for command, file in [(compare, "the file"), (predict, "TRAIN")]:
        reading = command.add_argument_group(f"reading {file} (repeat a flag for several values)")
        for option, settings in READING.items():
            reading.add_argument(f"--{option}", **settings)
    reading = predict.add_argument_group("reading NEW, which is otherwise read as TRAIN was")
    for option in OF_NEW_ROWS:
        reading.add_argument(f"--new-{option}", **READING[option])

    for command in (ranks, mcnemar, compare):
        command.add_argument("--out", required=True, type=_folder, metavar="DIR")
    grading.add_commands(
        commands.add_parser("course", help="hand out a course, grade its labs, see its progress")
    )
    return parser


def _lab(arguments: argparse.Namespace) -> int:
    from rolab.course.workspace import open_lab, usual_folder

    return open_lab(arguments.folder or usual_folder(), arguments.jupyter_options)


def _copy(arguments: argparse.Namespace) -> None:
    from rolab.course.workspace import copy_course, usual_folder

    folder = arguments.folder or usual_folder()
    copy_course(folder, arguments.handout, take_new_editions=arguments.new_editions)


def _ranks(arguments: argparse.Namespace) -> None:
    from rolab.experiments.stored import reusable, table_methods
    from rolab.reports.ranks import write_ranks_report

    known = reusable(arguments.table, arguments.repeats)
    if known is not None and set(arguments.datasets) <= set(PAPER_2007):
        print("Single and the oracle methods are the same as in Table 2: using its stored run.")
    else:
        known = None
    results = rolab.run_study(
        table_methods(arguments.table, arguments.methods),
        arguments.datasets,
        repeats=arguments.repeats,
        out_dir=arguments.out,
        n_jobs=arguments.jobs,
        scheduler=arguments.scheduler,
        _known=known,
    )
    _conclude(write_ranks_report(results, arguments.out, table=arguments.table), arguments.out)


def _mcnemar(arguments: argparse.Namespace) -> None:
    from rolab.reports.mcnemar import reproduce_mcnemar

    _conclude(reproduce_mcnemar(arguments.out, extras=arguments.extras), arguments.out)


def _compare(arguments: argparse.Namespace) -> None:
    from rolab.comparison.compare import compare_columns
    from rolab.comparison.report import FILES
    from rolab.reports.saving import reserved

    fitting = _given(arguments, ["methods", "time", "independent", *CROSS_VALIDATION])
    if arguments.predictions is not None and (fitting or not arguments.target):
        raise ValueError(
            "--predictions needs --target, the column of true classes. It fits nothing, so it "
            "takes no --methods, --time, --independent, --folds, --repeats or --seed."
        )
    data, design = _read(arguments), _given(arguments, ["groups", "metric"])
    with reserved(arguments.out, FILES):
        print(repr(data), end="\n\n", flush=True)
        if arguments.predictions is None:
            comparison = rolab.compare(data, **fitting, **design, n_jobs=arguments.n_jobs)
        else:
            _spell_as_truth(data, arguments.predictions)
            comparison = compare_columns(data, arguments.groups, arguments.metric)
        comparison.save(arguments.out)
    _conclude(comparison, arguments.out)
    if arguments.predictions is None and (method := comparison._best_to_use):
        print(f"To predict the rows of a file NEW with {method}:")
        print(_predict_command(arguments, method))


def _predict_command(arguments: argparse.Namespace, method: str) -> str:
    """It reads the file as the comparison did, whose groups or time were no features."""
    options = _given(arguments, READING)
    roles = [name for name in (arguments.groups, arguments.time) if isinstance(name, str)]
    options["drop"] = list(dict.fromkeys([*options.get("drop", []), *roles]))
    flags = [flag(*each) for each in ({"method": method} | options).items() if each[1] != []]
    return f"rolab predict {shell_word(arguments.file)} NEW {' '.join(flags)} --out predicted.csv"


def _predict(arguments: argparse.Namespace) -> None:
    from rolab.comparison.predicting import check_out_file, predicted_table, save_table

    model = rolab.method(
        arguments.method, random_state=check_count("--seed", arguments.seed, least=0)
    )
    check_out_file(arguments.out)
    data = rolab.read(arguments.file, **_given(arguments, READING))
    given = _given(arguments, [f"new_{name}" for name in OF_NEW_ROWS])
    with worded_by(lambda name, value: flag(f"new-{name}" if name in OF_NEW_ROWS else name, value)):
        options = {name.removeprefix("new_"): value for name, value in given.items()}
        new = rolab.read(arguments.new, like=data, **options)
    print(f"{data!r}\n\n{new!r}\n", flush=True)
    table, remarks = predicted_table(model.fit(data.X, data.y), data, new)
    save_table(table, arguments.out)
    print(*remarks, f"The predictions of {arguments.method} are in {arguments.out}", sep="\n")


def _read(arguments: argparse.Namespace) -> Dataset:
    """Groups and predictions are labels. With predictions, no other column is read."""
    options, kept = _given(arguments, READING), []
    layout = _given(arguments, ["header", "separator", "encoding", "sheet"])
    predictions = [("predictions", name) for name in arguments.predictions or []]
    for role, name in [("groups", arguments.groups), *predictions]:
        if name is not None:
            if name not in column_names(arguments.file, **layout):
                raise ValueError(f"--{role} names {name!r}, which is not a column.")
            kept.append(name)
    options["nominal"] = [*options.get("nominal", []), *kept]
    if arguments.predictions:
        kept = [name.casefold() for name in (*kept, arguments.target)]
        names = column_names(arguments.file, **layout)
        options["drop"] = [name for name in names if name.casefold() not in kept]
    return rolab.read(arguments.file, **options)


def _spell_as_truth(data: Dataset, names: list[str]) -> None:
    """Programs write one class as 1, 1.0 or True."""

    def meaning(label: str) -> object:
        with suppress(ValueError):
            return float({"true": "1", "false": "0"}.get(label.casefold(), label))
        return label

    classes = data.y.cat.categories
    known = {meaning(label): label for label in classes}
    for name in names:
        if (blank := data.X[name].isna()).any():
            raise ValueError(f"Column {name!r} has no prediction on {data._where(blank)}.")
        spelt = [x if x in classes else known.get(meaning(x), x) for x in data.X[name]]
        data.X[name] = pd.Categorical(spelt)


def _given(arguments: argparse.Namespace, options: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in options if (value := vars(arguments)[name]) is not None}


def _conclude(verdict: object, folder: Path) -> None:
    print(f"{verdict}\n\nThe report is {folder / 'report.html'}")


def _folder(text: str) -> Path:
    return Path(text).expanduser()
