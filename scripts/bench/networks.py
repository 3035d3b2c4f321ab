"""Random networks that hold a pattern of five parts, or only near misses of it."""

from __future__ import annotations

from random import Random

KINDS = ["brick", "cube", "slab", "wedge", "cone", "ball"]
RELATIONS = ["supports", "left_of", "faces"]
SHAPE = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)]  # an odd cycle, which no bipartite graph has

Network = tuple[list[str], dict[tuple[int, int], str]]  # each part's kind, each link's relation


def is_labelled(pattern: Network) -> bool:
    return len({*pattern[0], *pattern[1].values()}) > 2


def random_pattern(random: Random, labelled: bool) -> Network:
    kinds, relations = (KINDS, RELATIONS) if labelled else (KINDS[:1], RELATIONS[:1])
    return random.choices(kinds, k=5), {pair: random.choice(relations) for pair in SHAPE}


def random_network(random: Random, pattern: Network, size: int, positive: bool) -> Network:
    """Two links a part, and a copy of the pattern that lacks one link for every 12 parts.

    Links join even parts to odd ones, except the one that completes a positive's copy.
    """
    labelled = is_labelled(pattern)
    kinds = random.choices(KINDS if labelled else KINDS[:1], k=size)
    links = {}
    while len(links) < 2 * size:
        source, target = random.sample(range(size), 2)
        if (source + target) % 2:
            links[source, target] = random.choice(RELATIONS if labelled else RELATIONS[:1])
    for copy in range(size // 12):
        start = random.randrange(5)
        place = {(start + step) % 5: 6 * copy + step for step in range(5)}
        for part, image in place.items():
            kinds[image] = pattern[0][part]
        for (source, target), relation in pattern[1].items():
            if target != start or (positive and copy == 0):
                links[place[source], place[target]] = relation
    order = random.sample(range(size), size)
    shuffled = [kind for _, kind in sorted(zip(order, kinds, strict=True))]
    return shuffled, {(order[a], order[b]): relation for (a, b), relation in links.items()}


def as_facts(network: Network) -> list[str]:
    kinds, links = network
    facts = [f"is_a(p{part}, {kind})" for part, kind in enumerate(kinds)]
    return facts + [f"{relation}(p{a}, p{b})" for (a, b), relation in links.items()]
