"""Random goals for the theories in kb/speedup. Each function draws one goal."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random

ROOMS = "hall reception east west kitchen lab library studio office archive workshop mailroom store"
WORDS = {
    "D": "the a every",
    "A": "old small red quiet",
    "N": "cat dog teacher book garden letter",
    "P": "she he someone",
    "R": "in near behind",
    "G": "gives sends",
    "T": "sees reads finds likes",
    "I": "sleeps waits sings",
}


def delivery(random: Random) -> str:
    robot, parcel, goal = (random.choice(ROOMS.split()) for _ in range(3))
    return f"plan({robot}, {parcel}, {goal}, _)"


def policy(random: Random, stray: float = 0.02) -> str:
    """Staff open their own team's documents, but a `stray` request is for any document."""
    person = random.randrange(66)
    own = person % 12 + 12 * random.randrange(3)
    document = random.randrange(36) if random.random() < stray else own
    return f"may_open(p{person + 1}, d{document + 1})"


def equations(random: Random) -> str:
    """x under one to three operations."""
    side = "x"
    for _ in range(random.randint(1, 3)):
        form = random.choice(
            ["{} + {n}", "{} + {n}", "{} - {n}", "{n} * {}", "{n} * {}", "{} / {n}"]
        )
        side = form.format(f"({side})", n=random.randint(1, 99))
    return f"solve({side} = {random.randint(1, 999)}, _)"


def grammar(random: Random) -> str:
    """One clause, with short phrases more often than long ones."""

    def phrase() -> str:
        return random.choices(["DN", "P", "DAN"], [5, 3, 2])[0]

    verb_phrases = ["T" + phrase(), "I", "IR" + phrase(), "G" + phrase() + phrase()]
    pattern = phrase() + random.choices(verb_phrases, [5, 2, 2, 1])[0]
    words = ", ".join(random.choice(WORDS[letter].split()) for letter in pattern)
    return f"phrase(sentence(_), [{words}])"


def reachability(random: Random) -> str:
    return f"path({random.randint(1, 20)}, {random.randint(21, 120)})"


THEORIES: dict[str, Callable[[Random], str]] = {
    "delivery": delivery,
    "policy": policy,
    "policy, with 30% stray requests": partial(policy, stray=0.3),
    "equations": equations,
    "grammar": grammar,
    "reachability": reachability,
}
