"""Random structural concepts, scenes for them, and a brute-force judge that labels the scenes.

A fact is a tuple such as ("on", 0, 1) or ("is_a", 0, "brick"). Parts are integers.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from random import Random

Fact = tuple[str | int, ...]

FAMILIES = {
    "block": ["brick", "cube", "slab"],
    "pointed": ["wedge", "cone", "pyramid"],
    "round": ["ball", "disc", "cylinder"],
}
PARENTS = {kind: family for family, kinds in FAMILIES.items() for kind in kinds}
LEAVES = list(PARENTS)
PARENTS |= dict.fromkeys(FAMILIES, "thing")
RELATIONS = ["supports", "left_of", "faces", "touches"]
SYMMETRIC = "touches"
OUTSIDE = -1


def lineage(kind: str) -> list[str]:
    return [kind, *lineage(PARENTS[kind])] if kind in PARENTS else [kind]


def closure(facts: set[Fact]) -> set[Fact]:
    kinds = {("is_a", f[1], kind) for f in facts if f[0] == "is_a" for kind in lineage(f[2])}
    return facts | kinds | {(f[0], f[2], f[1]) for f in facts if f[0] == SYMMETRIC}


@dataclass
class Concept:
    kinds: list[str]
    musts: list[Fact]
    must_nots: list[Fact]  # one of the two parts may be OUTSIDE

    def describes(self, scene: set[Fact]) -> bool:
        facts = closure(scene)
        parts = {fact[1] for fact in scene}
        return any(
            not any(self._broken(ban, images, parts, facts) for ban in self.must_nots)
            for images in self._mappings((), parts, facts)
        )

    def _mappings(self, images: tuple, parts: set, facts: set[Fact]) -> Iterator[tuple]:
        placed = len(images)
        if any(
            (r, images[a], images[b]) not in facts for r, a, b in self.musts if max(a, b) < placed
        ):
            return
        if placed == len(self.kinds):
            yield images
            return
        for part in parts - set(images):
            if ("is_a", part, self.kinds[placed]) in facts:
                yield from self._mappings((*images, part), parts, facts)

    @staticmethod
    def _broken(ban: Fact, images: tuple, parts: set, facts: set[Fact]) -> bool:
        relation, *ends = ban
        sources, targets = (
            parts - set(images) if end == OUTSIDE else [images[end]] for end in ends
        )
        return any((relation, a, b) in facts for a in sources for b in targets)


def random_concept(random: Random, size: int) -> Concept:
    """A connected concept with kinds at every level, and one to three must-nots."""
    kinds = [random.choice(lineage(random.choice(LEAVES))[:2] * 2 + ["thing"]) for _ in range(size)]
    pairs = [random.sample([part, random.randrange(part)], 2) for part in range(1, size)]
    pairs += [random.sample(range(size), 2) for _ in range(random.randint(0, 2))]
    musts = [(random.choice(RELATIONS), *pair) for pair in pairs]
    free = [(r, *pair) for r in RELATIONS for pair in permutations(range(size), 2)]
    free = [link for link in free if link not in closure(set(musts))]
    must_nots = random.sample(free, random.randint(1, 2))
    if random.random() < 0.5:
        must_nots.append(
            (random.choice(RELATIONS), *random.sample([random.randrange(size), OUTSIDE], 2))
        )
    return Concept(kinds, musts, must_nots)


def random_scene(random: Random, concept: Concept, flawed: bool, noise: int) -> set[Fact]:
    """An instance with up to 4 linked strays and `noise` further links, and perhaps some flaws."""
    size = len(concept.kinds)
    kinds = [random.choice([leaf for leaf in LEAVES if k in lineage(leaf)]) for k in concept.kinds]
    links = set(concept.musts)
    strays = random.randint(0, 4)
    for _ in range(random.choice([1, 1, 1, 1, 2, 4]) if flawed else 0):
        flaw = random.choice(["kind", "must", "must-not"])
        if flaw == "kind":
            kinds[random.randrange(size)] = random.choice(LEAVES)
        elif flaw == "must":
            links.discard(random.choice(concept.musts))
        else:
            ban = random.choice(concept.must_nots)
            strays = max(strays, OUTSIDE in ban)
            links.add(tuple(size if end == OUTSIDE else end for end in ban))
    for stray in range(size, size + strays):
        kinds.append(random.choice(LEAVES))
        for _ in range(random.randint(0, 2)):
            links.add(
                (random.choice(RELATIONS), *random.sample([stray, random.randrange(stray)], 2))
            )
    for _ in range(random.randint(0, noise)):
        links.add((random.choice(RELATIONS), *random.sample(range(size), 2)))
    names = random.sample(range(len(kinds)), len(kinds))
    facts = {("is_a", name, kind) for name, kind in zip(names, kinds, strict=True)}
    return facts | {(relation, names[a], names[b]) for relation, a, b in links}


def examples(random: Random, concept: Concept, count: int, noise: int) -> list[tuple[set, str]]:
    """Scenes labelled by the judge, half of them positive, in random order."""
    found = []
    while len(found) < count:
        positive = len(found) % 2 == 0
        scene = random_scene(random, concept, not positive, noise)
        if concept.describes(scene) == positive:
            found.append((scene, "pos" if positive else "neg"))
    random.shuffle(found)
    return found


def scenes_text(labelled: list[tuple[set, str]]) -> str:
    """The examples as a file of scenes."""
    lines = [f"kind_of({child}, {parent})." for child, parent in PARENTS.items()]
    lines.append(f"symmetric({SYMMETRIC}).")
    for number, (scene, label) in enumerate(labelled):
        facts = (
            f"{name}({', '.join(a if isinstance(a, str) else f'p{a}' for a in arguments)})"
            for name, *arguments in sorted(scene, key=str)
        )
        lines.append(f"{label}(s{number}, [{', '.join(facts)}]).")
    return "\n".join(lines) + "\n"
