"""Reading and encoding tables, beside pandas. `--interfaces` times reading and checking instead."""

import os
import sys
import tempfile
import time
import timeit
from pathlib import Path

import harness
import numpy as np
import pandas as pd
import polars as pl

from pylearn import read_table
from pylearn.data.checking import check_rules
from pylearn.data.frames import as_table

WORDS = pl.Series(["red", "green", "blue", "amber", "violet", "light-grey", "dark-turquoise"])


def words(rows, width=20):
    random = np.random.default_rng(0)
    columns = {f"w{n}": WORDS.gather(random.integers(0, len(WORDS), rows)) for n in range(width)}
    return pl.DataFrame(columns)


def numbers(rows, width=10):
    figures = np.random.default_rng(0).normal(size=(rows, width)).round(6)
    return pl.DataFrame(figures).with_columns(words(rows, 1))


def compare(task, ours, theirs):
    mine, peer = (
        min(timeit.repeat(work, timer=time.process_time, number=1, repeat=2))
        for work in (ours, theirs)
    )
    return task, f"{mine:.2f}", f"{peer:.2f}", f"{peer / mine:.1f}"


def reading(task, path, frame, **dialect):
    categories = dict.fromkeys(frame.select(pl.col(pl.String)).columns, "category")
    if path.suffix == ".parquet":
        frame.write_parquet(path)
        return compare(
            task, lambda: read_table(path), lambda: pd.read_parquet(path).astype(categories)
        )
    frame.write_csv(path, **dialect)
    return compare(task, lambda: read_table(path), lambda: pd.read_csv(path, dtype=categories))


def encoding(task, frame, peer):
    return compare(task, lambda: as_table(frame), lambda: peer.astype("category"))


def against_pandas(folder, rows=1_000_000):
    table = words(rows)
    yield reading("CSV, 20 columns of words", folder / "t.csv", table)
    yield reading("the same, all quoted", folder / "t.csv", table, quote_style="always")
    yield reading("CSV, 10 columns of numbers", folder / "t.csv", numbers(rows))
    yield reading("Parquet, 20 columns of words", folder / "t.parquet", table)
    strings = table.to_pandas()
    objects = strings.astype("category").astype(object)
    yield encoding("pandas, 20 columns of `str`", strings, strings)
    yield encoding("pandas, 20 columns of shared objects", objects, objects)
    yield encoding("polars, 20 columns of strings", table, strings)


def interfaces(folder):
    rules = folder / "rules.pl"
    rules.write_text("predict(Row, Class) :- memberchk(w0 = Class, Row).\n")
    for rows in (12, 100_000):
        path = folder / f"{rows}.csv"
        words(rows).with_columns(label="w0").write_csv(path)
        works = (
            lambda path=path: read_table(path),
            lambda path=path: check_rules(rules, path),
            lambda path=path: harness.run_pylearn("check", rules, path),
        )
        yield f"{rows:,}", *(f"{harness.best_time(work, 2):.3f}" for work in works)


def main():
    with tempfile.TemporaryDirectory() as folder:
        if "--interfaces" in sys.argv:
            name = f"tables-{os.environ.get('PYLEARN_BRIDGE', 'janus')}"
            header = ["Rows of 20 words", "`read_table`, s", "`check_rules`, s", "CLI `check`, s"]
            harness.report(name, header, interfaces(Path(folder)))
        else:
            header = ["A million rows", "pylearn, s", "pandas, s", "Ratio"]
            harness.report("tables", header, against_pandas(Path(folder)))


if __name__ == "__main__":
    main()
