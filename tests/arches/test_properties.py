"""The matcher and the learner against brute force. A fact is a tuple, and a part an integer."""

from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylearn import Arches, read_scenes
from pylearn.errors import NoSolutionError
from scripts.bench import hidden_concepts as hidden


@st.composite
def scenes(draw, max_parts):
    parts = range(draw(st.integers(1, max_parts)))
    kinds = {("is_a", part, draw(st.sampled_from(["box", "ball"]))) for part in parts}
    links = [("on", *pair) for pair in product(parts, repeat=2)]
    links += [("among", *triple) for triple in permutations(parts, 3)][:3]
    return kinds | draw(st.sets(st.sampled_from(links), max_size=2 * len(parts)))


def parts_of(scene):
    return {fact[1] for fact in scene}


def view(scene, images):
    """What holds of the parts in `images`, by their positions there: links, then outside links."""
    inside, outside = set(), set()
    for name, *arguments in scene:
        others = {a for a in arguments if isinstance(a, int) and a not in images}
        link = (
            name,
            *(images.index(a) if a in images else None if a in others else a for a in arguments),
        )
        if not others:
            inside.add(link)
        elif len(others) == 1 and any(a in images for a in arguments):
            kinds = [fact[2] for fact in scene if fact[0] == "is_a" and fact[1] in others]
            outside |= {(link, kind) for kind in [None, *kinds]}
    return inside, outside


def views(scene, size):
    return [view(scene, images) for images in permutations(parts_of(scene), size)]


def some_description_fits(positives, negatives):
    """Try the most specific description under every way of mapping the positives."""
    for size in range(min(map(len, map(parts_of, positives))) + 1):
        misses = [one for scene in negatives for one in views(scene, size)]
        for chosen in product(*(views(scene, size) for scene in positives)):
            required = set.intersection(*(inside for inside, _ in chosen))
            allowed = set().union(*(inside | outside for inside, outside in chosen))
            if not any(
                required <= inside and inside | outside <= allowed for inside, outside in misses
            ):
                return True
    return False


@given(scenes(4), st.lists(scenes(6), min_size=5, max_size=5))
def test_matching_agrees_with_brute_force(pattern, others):
    parts = tuple(sorted(parts_of(pattern)))
    wanted, _ = view(pattern, parts)
    others[0] |= pattern
    expected = [
        "pos" if any(wanted <= inside for inside, _ in views(scene, len(parts))) else "neg"
        for scene in others
    ]
    model = Arches().fit([pattern], ["pos"])
    assert model.predict(others) == expected
    assert [reason.prediction for reason in model.explain(others)] == expected


@settings(max_examples=120)
@given(
    st.lists(scenes(3), min_size=1, max_size=3),
    st.lists(scenes(4), max_size=4),
    st.sampled_from(["radical", "cautious"]),
    st.randoms(use_true_random=False),
)
def test_a_model_is_found_just_when_one_exists(positives, negatives, style, random):
    examples = [(scene, "pos") for scene in positives] + [(scene, "neg") for scene in negatives]
    random.shuffle(examples)
    X, y = zip(*examples, strict=True)
    model = Arches(style)
    try:
        for count in range(1, len(X) + 1):
            model.partial_fit(X[count - 1 : count], y[count - 1 : count])
            assert model.predict(X[:count]) == list(y[:count])
    except NoSolutionError as error:
        named = [examples[int(name) - 1] for name in error.conflict]
        classes = [
            [scene for scene, label in named if label == wanted] for wanted in ("pos", "neg")
        ]
        assert not some_description_fits(*classes)
    else:
        assert model.check(X, y).consistent
        assert some_description_fits(positives, negatives)


@given(st.lists(scenes(4), min_size=2, max_size=4), st.randoms(use_true_random=False))
def test_names_and_order_of_facts_do_not_matter(originals, random):
    def disguised(scene):
        names = random.sample("abcdef", 6)
        facts = [
            tuple(names[a] if isinstance(a, int) else a for a in fact) for fact in sorted(scene)
        ]
        return random.sample(facts, len(facts))

    y = ["pos"] * len(originals)
    texts = {Arches().fit(list(map(disguised, originals)), y).to_text() for _ in range(2)}
    assert len(texts) == 1


@pytest.mark.parametrize("seed", range(6))
def test_hidden_concepts(seed, tmp_path):
    random = Random(seed)
    concept = hidden.random_concept(random, 3 + seed % 4)
    (tmp_path / "s.pl").write_text(hidden.scenes_text(hidden.examples(random, concept, 200, 3)))
    X, y = read_scenes(tmp_path / "s.pl")
    model = Arches(["radical", "cautious"][seed % 2]).fit(X[:100], y[:100])
    assert model.check(X[:100], y[:100]).consistent
    assert model.score(X[100:], y[100:]) >= 0.97


def test_a_wrong_label_among_many_scenes_is_named(tmp_path):
    random = Random(1)
    examples = hidden.examples(random, hidden.random_concept(random, 3), 60, 0)
    (tmp_path / "s.pl").write_text(hidden.scenes_text(examples))
    X, y = read_scenes(tmp_path / "s.pl")
    y[-1] = "neg" if y[-1] == "pos" else "pos"
    with pytest.raises(NoSolutionError) as raised:
        Arches(budget=10_000_000).fit(X, y)
    assert X.ids[-1] in raised.value.conflict
