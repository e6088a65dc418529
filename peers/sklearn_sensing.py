"""The speed baseline for cooperative sensing: scikit-learn fits a model and predicts.

    python sklearn_sensing.py ../data/scenarios/sensing-grid.json SVC-rbf --scale 10

Prints one JSON line. `seconds` is CPU time on one thread, without drawing the reports.
At scale 10 the slow models would score for two minutes, row by row. They fit on all
training reports, score a tenth of the test reports, and that time is multiplied by ten.
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, LinearSVC
from threadpoolctl import threadpool_limits

Reports = tuple[NDArray[np.float64], NDArray[np.bool_]]
type Model = SVC | LinearSVC | KNeighborsClassifier | KMeans | GaussianMixture

# Each is made from the number of the owners' on/off patterns.
MODELS: dict[str, Callable[[int], Model]] = {
    "SVC-linear": lambda _: SVC(kernel="linear"),
    "LinearSVC": lambda _: LinearSVC(),
    "SVC-rbf": lambda _: SVC(),
    "KNeighborsClassifier": lambda _: KNeighborsClassifier(15),
    "KMeans": lambda _: KMeans(2, random_state=1),
    "GaussianMixture": lambda patterns: GaussianMixture(patterns, random_state=1),
    "GaussianMixture-diag": lambda patterns: GaussianMixture(patterns, covariance_type="diag", random_state=1),
}
SLOW = {"SVC-linear", "SVC-rbf", "KNeighborsClassifier"}
ENOUGH_SECONDS = 1.0


def draw(scenario: dict[str, Any], count: int, random: np.random.Generator) -> Reports:
    owners, sensors = np.array(scenario["owners"]), np.array(scenario["sensors"])
    metres = np.linalg.norm(owners[:, None] - sensors, axis=2)
    received_mw = scenario["powerMw"] * metres ** -scenario["pathLossExponent"]
    on = random.random((count, len(owners))) < scenario["activeProbability"]
    means = 1 + on @ received_mw / 10 ** (scenario["noiseDbm"] / 10)
    return random.gamma(scenario["samples"], means / scenario["samples"]), on.any(axis=1)


def decide(model: Model, energies: NDArray[np.float64]) -> NDArray[np.bool_]:
    if isinstance(model, KMeans | GaussianMixture):
        centres = model.cluster_centers_ if isinstance(model, KMeans) else model.means_
        return model.predict(energies) != centres.sum(axis=1).argmin()
    return model.predict(energies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario")
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("--scale", type=int, default=1, help="multiplies both numbers of reports")
    args = parser.parse_args()
    with open(args.scenario, encoding="utf-8") as file:
        scenario = json.load(file)
    random = np.random.default_rng(1)
    training = draw(scenario, args.scale * scenario["trainReports"], random)
    stretch = args.scale if args.model in SLOW else 1
    energies, busy = draw(scenario, args.scale // stretch * scenario["testReports"], random)
    times: list[float] = []
    with threadpool_limits(1):
        while sum(times) < ENOUGH_SECONDS:
            started = time.process_time()
            model = MODELS[args.model](2 ** len(scenario["owners"]))
            model.fit(*training)  # the clustering models ignore the labels
            fitted = time.process_time()
            decisions = decide(model, energies)
            times.append(fitted - started + stretch * (time.process_time() - fitted))
    accuracy = float((decisions == busy).mean())
    seconds = statistics.median_low(times)
    print(json.dumps({"seconds": seconds, "accuracy": accuracy, "extrapolated": stretch > 1}))


if __name__ == "__main__":
    main()
