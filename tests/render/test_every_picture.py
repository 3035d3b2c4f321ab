"""Each kind of thing that pylearn draws shows as a picture in Jupyter."""

import shutil
from xml.etree import ElementTree

import pytest

from pylearn import AlgebraicNetwork, KnowledgeBase
from pylearn.data.options import ReadOptions
from pylearn.learners import LEARNERS, learner_class

pytestmark = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz's dot program")


def shown_text(subject):
    """The words in what Jupyter shows. It would prefer HTML to the picture, if there were any."""
    bundle = subject._repr_mimebundle_(include=None, exclude=None)
    assert "text/html" not in bundle
    assert not callable(subject._repr_html_)
    return " ".join(ElementTree.fromstring(bundle["image/svg+xml"].encode()).itertext())


@pytest.mark.parametrize("method", LEARNERS)
def test_a_learner(kb_dir, method):
    model = learner_class(method)()
    assert "image/svg+xml" not in model._repr_mimebundle_()
    model.fit(*model.read_examples(kb_dir / LEARNERS[method].sample, ReadOptions()))
    assert model.to_graph().nodes[0].label.split()[0] in shown_text(model)


def test_a_proof(kb_dir):
    with KnowledgeBase(kb_dir / "driving.pl") as kb:
        assert "色(信号, 蓝)" in shown_text(kb.why("前进可能(carA)"))


def test_a_join_graph(kb_dir):
    assert "x0, x1" in shown_text(AlgebraicNetwork.load(kb_dir / "access.pl"))
