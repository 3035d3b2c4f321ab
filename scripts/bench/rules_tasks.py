"""Generated relational tasks with known concepts, for the rule learner's benchmarks."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

LENGTHS, WHEELS = ("short", "long"), ("two_wheels", "three_wheels")
ROOFS = ("roof_open", "roof_flat", "roof_arc")
SHAPES = ("circle", "triangle", "rectangle", "hexagon")
COLOURS = ("red", "green", "blue", "grey")


@dataclass(frozen=True)
class Car:
    traits: frozenset[str]
    colour: str
    weight: float
    loads: tuple[str, ...]


Train = list[Car]
Concept = Callable[[Train], bool]


def random_train(rng: random.Random) -> Train:
    return [
        Car(
            frozenset(map(rng.choice, (LENGTHS, WHEELS, ROOFS))),
            rng.choice(COLOURS),
            round(rng.uniform(5, 50), 1),
            tuple(rng.choices(SHAPES, k=rng.randint(0, 3))),
        )
        for _ in range(rng.randint(2, 4))
    ]


def facts(name: str, train: Train) -> list[str]:
    lines = []
    for number, car in enumerate(train):
        part = f"{name}_c{number}"
        lines += [f"has_car({name},{part}).", f"colour({part},{car.colour})."]
        lines += [f"weight({part},{car.weight}).", *(f"{t}({part})." for t in sorted(car.traits))]
        lines += [f"behind({part},{name}_c{number - 1})."] * (number > 0)
        for place, shape in enumerate(car.loads):
            lines += [f"has_load({part},{part}_l{place}).", f"{shape}({part}_l{place})."]
    return lines


def random_car_test(rng: random.Random, conditions: int) -> Callable[[Car], bool]:
    length, wheels, roof, shape, colour = map(rng.choice, (LENGTHS, WHEELS, ROOFS, SHAPES, COLOURS))
    limit = rng.uniform(20, 35)
    tests: list[Callable[[Car], bool]] = [
        lambda car: length in car.traits,
        lambda car: wheels in car.traits,
        lambda car: roof in car.traits,
        lambda car: roof not in car.traits,
        lambda car: shape in car.loads,
        lambda car: car.colour == colour,
        lambda car: car.weight > limit,
    ]
    chosen = rng.sample(tests, conditions)
    return lambda car: all(test(car) for test in chosen)


def random_clause(rng: random.Random) -> Concept:
    """One car with three conditions, or two cars, anywhere or coupled, with three in all."""
    one, two, three = (random_car_test(rng, conditions) for conditions in (1, 2, 3))
    return rng.choice(
        [
            lambda train: any(map(three, train)),
            lambda train: any(map(one, train)) and any(map(two, train)),
            lambda train: any(one(a) and two(b) for a, b in pairwise(train)),
        ]
    )


def random_concept(rng: random.Random, clauses: int) -> Concept:
    """A disjunction, each of whose clauses holds of 10% to 40% of trains."""
    trains = [random_train(rng) for _ in range(300)]
    chosen: list[Concept] = []
    while len(chosen) < clauses:
        clause = random_clause(rng)
        if 30 <= sum(map(clause, trains)) <= 120:
            chosen.append(clause)
    return lambda train: any(clause(train) for clause in chosen)


def write_trains(
    folder: Path, seed: int, count: int, clauses: int = 2, noise: float = 0, held_out: int = 0
) -> Path:
    """Write bk.pl, exs.pl with some labels flipped, and test.pl with true labels. No bias."""
    rng = random.Random(seed)
    concept = random_concept(rng, clauses)
    trains = {f"t{number}": random_train(rng) for number in range(count + held_out)}
    labels = [
        concept(train) != (number < count and rng.random() < noise)
        for number, train in enumerate(trains.values())
    ]
    examples = [
        f"{'pos' if label else 'neg'}(eastbound({name}))."
        for name, label in zip(trains, labels, strict=True)
    ]
    background = sorted(line for name, train in trains.items() for line in facts(name, train))
    folder.mkdir(parents=True, exist_ok=True)
    for file, lines in (("bk", background), ("exs", examples[:count]), ("test", examples[count:])):
        (folder / f"{file}.pl").write_text("\n".join(lines) + "\n")
    return folder
