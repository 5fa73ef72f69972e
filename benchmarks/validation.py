"""`ldf fit` and `ldf compare` as whole commands, here and in other checkouts of ldf.

python3 benchmarks/run.py validation fit|compare [CHECKOUT ...]
"""

import csv
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from data import load, synthetic
from timing import duration, header, row

HERE = Path(__file__).resolve().parent.parent
RUNS = {  # how often each table is tried; the quickest run counts
    "fit": {"iris": 9, "breast_cancer": 9, "digits": 2, "50,000 rows": 1},
    "compare": {"vehicle": 1, "digits": 1},
}


def write(name, path):
    X, y = synthetic(50_000, 10) if name == "50,000 rows" else load(name)
    with open(path, "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*(f"c{j}" for j in range(len(X[0]))), "label"])
        writer.writerows([*(f"{value:.6g}" for value in x), label] for x, label in zip(X, y))


def seconds(checkout, *arguments):
    """The processor time of one command."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "ldf", *arguments]
    subprocess.run(command, cwd=checkout, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


if __name__ == "__main__":
    job, *others = sys.argv[1:]
    header(f"`ldf {job}`", "Here", *others)
    with TemporaryDirectory() as folder:
        path = str(Path(folder, "table.csv"))
        for name, runs in RUNS[job].items():
            write(name, path)
            times = [[seconds(each, job, path) for each in (HERE, *others)] for _ in range(runs)]
            own, *theirs = map(min, zip(*times))
            row(name, duration(own), *(f"{duration(t)} ({t / own:.2f}×)" for t in theirs))
