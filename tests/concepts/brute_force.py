"""A version space by enumeration, sharing nothing with pylearn. A condition is a set of values."""

import itertools
import math

from hypothesis import strategies as st

from pylearn import KnowledgeBase, Term

PARENTS = {
    "dog": ["mammal", "pet"],
    "cat": ["mammal", "pet"],
    "whale": ["mammal"],
    "carp": ["fish", "pet"],
    "mammal": ["animal"],
    "fish": ["animal"],
}
ORDER = ["low", "fair", "good", "top"]
KB = "".join(f"kind_of({a}, {b}).\n" for a in PARENTS for b in PARENTS[a])
KB += f"ordered(grade, [{', '.join(ORDER)}]).\n"

# What examples may hold, and what may be asked about as well.
SEEN = {
    "colour": ["red", "green", "blue"],
    "beast": ["dog", "cat", "whale", "carp", "mammal", "rock"],
    "grade": ORDER,
    "size": [-2, 0, 1.5, 4],
}
UNSEEN = {
    "colour": ["pink"],
    "beast": ["fish", "animal", "pet", "cloud"],
    "grade": ["odd"],
    "size": [-3, -1, 0.75, 2, 5],
}
DOMAIN = {name: frozenset([*SEEN[name], *UNSEEN[name], None]) for name in SEEN}


def is_a(value, kind):
    return value == kind or any(is_a(parent, kind) for parent in PARENTS.get(value, []))


def values_where(name, test):
    return frozenset(value for value in DOMAIN[name] if value is not None and test(value))


def conditions(name):
    """Every condition on one attribute. Only the whole domain admits a missing value."""
    known = DOMAIN[name] - {None}
    if name == "size":
        pairs = itertools.product(known, repeat=2)
        found = [values_where(name, lambda x, a=a, b=b: a <= x <= b) for a, b in pairs]
    elif name == "grade":
        found = [frozenset(ORDER[a:b]) for a in range(4) for b in range(5) if (a, b) != (0, 4)]
        found.append(frozenset(["odd"]))
    else:
        kinds = [values_where(name, lambda x, kind=kind: is_a(x, kind)) for kind in known]
        found = [one & other for one in kinds for other in kinds]
    return {*filter(None, found), DOMAIN[name]}


def covers(hypothesis, row):
    return all(value in admitted for admitted, value in zip(hypothesis, row.values(), strict=True))


def members(names, examples):
    """The hypotheses that fit, except the one that covers nothing."""
    return [
        hypothesis
        for hypothesis in itertools.product(*map(conditions, names))
        if all(covers(hypothesis, row) == label for row, label in examples)
    ]


def within(one, other):
    return all(a <= b for a, b in zip(one, other, strict=True))


def most_specific(space):
    return {one for one in space if not any(o != one and within(o, one) for o in space)}


def most_general(space):
    found = []
    for one in sorted(space, key=lambda h: -math.prod(map(len, h))):
        if not any(within(one, other) for other in found):
            found.append(one)
    return set(found)


def vote(space, examples, row):
    votes = {covers(hypothesis, row) for hypothesis in space}
    if not any(label for _, label in examples):
        votes.add(False)
    return {frozenset([True]): "yes", frozenset([False]): "no"}.get(frozenset(votes), "unknown")


def passes(condition, value):
    """What one of pylearn's conditions means."""
    name, operator, wanted, negated, _ = condition
    if negated:
        return not passes(condition._replace(negated=False), value)
    if value is None or operator == "known":
        return value is not None
    if operator in ("=", "kind"):
        return is_a(value, wanted) if operator == "kind" else value == wanted
    if name == "grade":
        if value not in ORDER:
            return False
        value, wanted = ORDER.index(value), ORDER.index(wanted)
    below, above = value < wanted, value > wanted
    return {"<": below, "=<": not above, ">": above, ">=": not below}[operator]


def extension(conjunction, names):
    return tuple(
        frozenset(
            value
            for value in DOMAIN[name]
            if all(passes(one, value) for one in conjunction if one.attribute == name)
        )
        for name in names
    )


def all_rows(names):
    domains = [[*SEEN[name], *UNSEEN[name], None] for name in names]
    return [dict(zip(names, row, strict=True)) for row in itertools.product(*domains)]


@st.composite
def tasks(draw, widest=2, longest=6):
    """Attribute names and labelled rows, mostly labelled by a concept that can be expressed."""
    names = draw(st.lists(st.sampled_from(list(SEEN)), min_size=1, max_size=widest, unique=True))
    cells = {name: st.sampled_from([*SEEN[name], *SEEN[name], None]) for name in names}
    rows = draw(st.lists(st.tuples(*cells.values()), min_size=1, max_size=longest))
    rows = [dict(zip(names, row, strict=True)) for row in rows]
    rows[0] = {name: draw(st.sampled_from(SEEN[name])) for name in names}
    if draw(st.integers(0, 3)) == 0:
        return names, [(row, draw(st.booleans())) for row in rows]
    seed = draw(st.sampled_from(rows))
    concept = []
    for name in names:
        fitting = [one for one in conditions(name) if seed[name] in one]
        concept.append(draw(st.sampled_from(sorted(fitting, key=lambda s: sorted(map(str, s))))))
    return names, [(row, covers(concept, row)) for row in rows]


def split(examples):
    return [row for row, _ in examples], ["yes" if label else "no" for _, label in examples]


def run_export(model, rows):
    """All the answers of the exported program, row after row."""
    terms = [[Term("=", *cell) for cell in row.items() if cell[1] is not None] for row in rows]
    with KnowledgeBase(text=model.to_prolog()) as program:
        return [one["C"] for one in program.query("member(_R, Rows), predict(_R, C)", Rows=terms)]
