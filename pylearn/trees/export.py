"""A tree as a Prolog program that agrees with `predict` on every row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pylearn.engine.terms import to_prolog
from pylearn.trees.conditions import helper, stop_condition
from pylearn.trees.constructed import Construct
from pylearn.trees.rules import clause, goals_of, paths_of, simplified
from pylearn.trees.tree import Tree

# Prolog tries rules in turn, so those of a large tree are grouped into parts that call each other.
_FLAT_RULES = 200
_PART_RULES = 24

_MAIN = """\
:- encoding(utf8).

%!  {predict}(+Row, -Class) is det.
%
%   Row is a list of Name = Value. A missing value is left out.{beside}

{predict}(Row, Class) :-
    once({rule}(Row, Found)),
    Class = Found."""

_BESIDE = "\n%   Load this file beside the knowledge base that defines the constructed attributes."

_SECONDS = """\
% A date is seconds since 1970, or an atom such as '2020-03-01' or '2020-03-01T10:30:00' in UTC.
{seconds}(Date, Seconds) :-
    (   number(Date)
    ->  Seconds = Date
    ;   member(Ending, ['T00:00:00Z', 'Z', '']),
        atom_concat(Date, Ending, Text),
        parse_time(Text, iso_8601, Stamp)
    ->  Seconds = Stamp
    ;   type_error(date, Date)
    )."""

_CONTAINS = """\
% A set is a list, or an atom with Separator between its members. A member matches if it has, at
% each place, the letter of one of the Spellings. That ignores case in any locale.
{contains}(Set, Separator, Spellings) :-
    (   is_list(Set)
    ->  Parts = Set
    ;   atomic_list_concat(Parts, Separator, Set)
    ),
    member(Part, Parts),
    split_string(Part, "", " ", [Text]),
    Spellings = [First|_],
    atom_length(First, Length),
    atom_length(Text, Length),
    forall(sub_atom(Text, Place, 1, _, Letter),
           ( member(Spelling, Spellings),
             sub_atom(Spelling, Place, 1, _, Letter)
           )),
    !."""


def to_program(
    tree: Tree, classes: Sequence[str], constructs: Mapping[str, Construct], name: str
) -> str:
    names = {job: helper(name, job) for job in ("rule", "seconds", "contains")}
    kinds = {feature.kind for feature in tree.features}
    sections = [
        _MAIN.format(predict=to_prolog(name), beside=_BESIDE * bool(constructs), **names),
        *_rules(tree, [to_prolog(label) for label in classes], constructs, name),
        *(construct.clause(helper(name, "value")) for construct in constructs.values()),
        _SECONDS.format(**names) * ("date" in kinds),
        _CONTAINS.format(**names) * ("contains" in kinds),
        "\n".join(_kind_facts(tree, name)),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _rules(
    tree: Tree, classes: Sequence[str], constructs: Mapping[str, Construct], name: str
) -> Iterator[str]:
    """For each part, its rules and then, deepest first, the defaults of its tests."""
    parts = _part_roots(tree)
    paths = paths_of(tree, parts)
    rules, defaults = defaultdict(list), defaultdict(list)
    home, fallback = {0: 0}, {0: ""}  # each node's part, and the default that covers it there

    def predicate(part: int) -> str:
        return helper(name, f"rule_{part}" if part else "rule")

    def body(node: int) -> list[str]:
        return goals_of(simplified(paths[node].values()), name, constructs)

    for node, _ in tree.walk():
        part, label = home[node], classes[tree.majority[node]]
        if tree.is_leaf[node]:
            counts = tree.counts[node]
            right = f"% {counts[tree.majority[node]]:.10g} of {counts.sum():.10g} right\n"
            rules[part].append(right + clause(f"{predicate(part)}(Row, {label})", body(node)))
            continue
        if node in parts:
            goals = [*body(node), f"{predicate(node)}(Row, Class)"]
            rules[part].append(clause(f"{predicate(part)}(Row, Class)", goals))
            part, fallback[node] = node, ""
        if fallback[node] != label and stop_condition(tree, node):
            goals = [] if node == part else body(node)
            defaults[part].append(clause(f"{predicate(part)}(Row, {label})", goals))
            fallback[node] = label
        for child in tree.children(node):
            home[child], fallback[child] = part, fallback[node]
    for part in sorted(rules):
        yield "\n".join(rules[part])
        if defaults[part]:
            comment = "% A value with no branch takes the majority class of the test that meets it."
            yield "\n".join([comment, *reversed(defaults[part])])


def _part_roots(tree: Tree) -> set[int]:
    """The nodes below the root whose rules get a predicate of their own."""
    if tree.is_leaf.sum() <= _FLAT_RULES:
        return set()
    roots, rules = set(), tree.is_leaf.astype(int).tolist()
    for node in range(len(tree) - 1, 0, -1):
        if rules[node] >= _PART_RULES:
            roots.add(node)
            rules[node] = 1
        rules[tree.parent[node]] += rules[node]
    return roots


def _kind_facts(tree: Tree, name: str) -> Iterator[str]:
    by_column = defaultdict(list)
    for feature in tree.features:
        if feature.kind == "kind_of":
            by_column[feature.column].append(feature)
    if by_column:
        yield "% The tested kinds that each known value of a column belongs to."
    for column, features in by_column.items():
        for value in features[0].values:
            kinds = [feature.term for feature in features if value in feature.extent]
            yield f"{helper(name, 'kinds')}({', '.join(map(to_prolog, (column, value, kinds)))})."
