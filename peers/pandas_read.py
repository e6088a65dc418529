"""The baseline for reading recordings: pandas.read_csv alone, with no waterfall or occupancy.

    python pandas_read.py scan.csv

The first line, a comment or a header, is skipped.
Prints one JSON line. `seconds` leaves out start-up and imports.
"""

import json
import sys
import time

import pandas as pd


def main(path: str) -> None:
    start = time.perf_counter()
    table = pd.read_csv(path, header=None, skiprows=1, skipinitialspace=True)
    print(json.dumps({"seconds": time.perf_counter() - start, "rows": len(table)}))


if __name__ == "__main__":
    main(sys.argv[1])
