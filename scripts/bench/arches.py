"""Arches: learning hidden concepts, and classifying scenes beside networkx and rustworkx."""

from __future__ import annotations

import operator
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import hidden_concepts as hidden
from harness import ROOT, best_time, peak_megabytes, report, run_pylearn
from networks import Network, as_facts, is_labelled, random_network, random_pattern

from pylearn import Arches, read_scenes
from pylearn.engine.installation import find_prolog

FULL = "--full" in sys.argv


def learning(folder: Path, style: str, noise: int, count: int) -> list[object]:
    times, scores, consistent = [], [], 0
    for seed in range(1000, 1000 + count):
        random = Random(seed)
        concept = hidden.random_concept(random, 3 + seed % 4)
        train, test = (
            read_scenes(write_examples(folder / "hidden.pl", random, concept, size, noise))
            for size in (100, 200)
        )
        model = Arches(style)
        times.append(best_time(partial(model.fit, *train), 1))
        consistent += model.check(*train).consistent
        scores.append(model.score(*test))
    return [
        style,
        noise,
        f"{consistent} of {count}",
        f"{statistics.mean(scores):.1%}",
        f"{min(scores):.1%}",
        f"{statistics.median(times):.2f} s",
        f"{max(times):.2f} s",
    ]


def write_examples(
    path: Path, random: Random, concept: hidden.Concept, count: int, noise: int
) -> Path:
    path.write_text(hidden.scenes_text(hidden.examples(random, concept, count, noise)))
    return path


def networkx_test(pattern: Network, scenes: list[Network]) -> Callable[[], list[bool]]:
    import networkx

    def graph(network: Network) -> networkx.DiGraph:
        made = networkx.DiGraph()
        made.add_nodes_from((part, {"kind": kind}) for part, kind in enumerate(network[0]))
        made.add_edges_from((*pair, {"relation": name}) for pair, name in network[1].items())
        return made

    small, graphs = graph(pattern), list(map(graph, scenes))
    matcher = partial(networkx.isomorphism.DiGraphMatcher, **label_tests(pattern, "match"))
    return lambda: [matcher(large, small).subgraph_is_monomorphic() for large in graphs]


def rustworkx_test(
    pattern: Network, scenes: list[Network], id_order: bool
) -> Callable[[], list[bool]]:
    import rustworkx

    def graph(network: Network) -> rustworkx.PyDiGraph:
        made = rustworkx.PyDiGraph()
        made.add_nodes_from(network[0])
        made.add_edges_from([(*pair, name) for pair, name in network[1].items()])
        return made

    small, graphs = graph(pattern), list(map(graph, scenes))
    options = {"induced": False, "id_order": id_order, **label_tests(pattern, "matcher")}
    return lambda: [rustworkx.is_subgraph_isomorphic(large, small, **options) for large in graphs]


def label_tests(pattern: Network, suffix: str) -> dict[str, object]:
    """The peers compare labels with a built-in, and not at all where there are none."""
    return {f"{item}_{suffix}": operator.eq for item in ("node", "edge") if is_labelled(pattern)}


def matching(size: int, labelled: bool, positive: bool) -> list[object]:
    random = Random(size)
    pattern = random_pattern(random, labelled)
    count = 50_000 // size if labelled else 10_000 // size
    networks = [random_network(random, pattern, size, positive) for _ in range(count)]
    model = Arches().fit([as_facts(pattern)], ["pos"])
    facts = list(map(as_facts, networks))
    start = time.perf_counter()
    scenes = model.index(facts)
    indexing = (time.perf_counter() - start) / count
    assert model.predict(scenes) == ["pos" if positive else "neg"] * count
    few = networks[: count // 20]
    peers = [networkx_test(pattern, few)]
    peers += [rustworkx_test(pattern, networks, order) for order in (False, True)]
    assert all(set(peer()) == {positive} for peer in peers)
    # Taking turns spreads any change in the machine's speed over all of them.
    works = [partial(model.predict, scenes), *peers]
    rounds = [[best_time(work, 1) for work in works] for _ in range(7 if labelled else 2)]
    ours, slow, *orders = map(min, zip(*rounds, strict=True))
    ours, slow, fast = ours / count, slow / len(few), min(orders) / count
    return [
        f"{size} parts, {'labelled' if labelled else 'unlabelled'}",
        "positive" if positive else "hard negative",
        *(f"{seconds * 1e6:,.0f} µs" for seconds in (indexing, ours, slow, fast)),
        f"{slow / ours:.0f}×",
        f"{fast / ours:.1f}×",
    ]


def memory(folder: Path, size: int) -> list[object]:
    """Reads, indexes and classifies 10,000 scenes in a new process."""
    random = Random(size)
    pattern = random_pattern(random, labelled=True)
    with (path := folder / "many.pl").open("w") as file:
        file.write(f"pos(pattern, [{', '.join(as_facts(pattern))}]).\n")
        for number in range(10_000):
            facts = as_facts(random_network(random, pattern, size, number % 2 == 0))
            file.write(f"scene(s{number}, [{', '.join(facts)}]).\n")
    command = [sys.executable, __file__, "--measure", str(path)]
    figures = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return [size, f"{path.stat().st_size / 1e6:.0f} MB", *figures.strip().split(";")]


def measure(path: str) -> None:
    start = time.perf_counter()
    X, y = read_scenes(path)
    reading = time.perf_counter() - start
    model = Arches().fit(X, y)
    indexing = best_time(partial(model.index, X), 1)
    classifying = best_time(partial(model.predict, X))
    assert model.predict(X).count("pos") == 5001
    print(f"{reading:.1f} s;{indexing:.1f} s;{classifying:.2f} s;{peak_megabytes():.0f} MB")


def interfaces(folder: Path) -> Iterator[list[str]]:
    random = Random(7)
    large = write_examples(folder / "large.pl", random, hidden.random_concept(random, 5), 1000, 2)
    for size, path in ("4 scenes", ROOT / "kb" / "arch.pl"), ("1,000 scenes", large):
        saved = folder / "model.json"
        model = Arches().fit(*read_scenes(path))
        learn = f"arches_learn('{path}', [], L)"
        each = f"{learn}, load_scenes('{path}', _, S), forall((member(E, S), arg(2, E, F)), %s)"
        tasks = {
            "learn": (Arches().fit, ["learn", "arches", path, "-o", saved], learn),
            "predict": (
                lambda X, y, model=model: model.predict(X),
                ["predict", saved, path],
                each % "ignore(arches_match(L, F, _))",
            ),
            "explain": (
                lambda X, y, model=model: model.explain(X),
                ["predict", saved, path, "--explain"],
                each % "arches_explain(L, F)",
            ),
            "check": (model.check, ["check", saved, path], None),
        }
        for name, (call, command, goal) in tasks.items():
            works = [
                lambda call=call, path=path: call(*read_scenes(path)),
                partial(run_pylearn, *command),
                goal and partial(run_prolog, goal),
            ]
            times = [f"{best_time(work, 1):.2f} s" if work else "" for work in works]
            yield [f"{name}, {size}", *times]


def run_prolog(goal: str) -> None:
    command = [find_prolog().executable, "-g", goal, "-t", "halt", ROOT / "prolog" / "pylearn.pl"]
    subprocess.run(command, check=True, capture_output=True)


def main(folder: Path) -> None:
    if "--interfaces" in sys.argv:
        title = f"arches-{os.environ.get('PYLEARN_BRIDGE', 'janus')}"
        report(title, ["Task", "API", "CLI", "REPL, with learning"], list(interfaces(folder)))
        return
    count = 100 if FULL else 16
    report(
        "arches-learning",
        ["Style", "Noise", "Consistent", "Mean accuracy", "Lowest", "Median time", "Longest"],
        [
            learning(folder, *row, count)
            for row in [("radical", 0), ("radical", 4), ("cautious", 4)]
        ],
    )
    report(
        "arches-matching",
        ["Scenes", "Class", "Indexing", "pylearn", "networkx", "rustworkx", "vs nx", "vs rx"],
        [
            matching(size, labelled, positive)
            for labelled in (True, False)
            for size in (50, 200)
            for positive in (True, False)
        ],
    )
    report(
        "arches-memory",
        ["Parts", "File", "Reading", "Indexing", "Classifying", "Peak memory"],
        [memory(folder, size) for size in (50, 200)],
    )


if __name__ == "__main__":
    if "--measure" in sys.argv:
        measure(sys.argv[-1])
    else:
        with tempfile.TemporaryDirectory() as name:
            main(Path(name))
