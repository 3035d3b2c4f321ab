import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score

from pylearn import ID3, DecisionTree, KnowledgeBase, load_model, read_table
from pylearn.data.background import Background, read_background
from pylearn.data.checking import check_program, check_rules, contradictions
from pylearn.data.frames import as_table
from pylearn.data.options import ReadOptions
from pylearn.data.schema import align
from pylearn.data.tables import read_cells, read_unlabelled
from pylearn.errors import InputError, ModelFileError, StackOverflowError
from pylearn.model import Mistake

TRAINING = "code,sky,kg,c\n01,Sunny,1,Yes\n1,Rain,2,No\n12,Rain,3,No\nx,Sunny,4,Yes\nx,Rain,5,No\n"


@pytest.fixture
def model(save):
    return DecisionTree().fit(*read_table(save(TRAINING, "train.csv")))


def test_a_file_is_read_as_the_model_knows_its_columns(model, save):
    path = save("KG,extra,sky,code\nNA,a,SUNNY,1\n7,A,fog,12.0\n")
    X, y = model.read_inputs(path, ReadOptions())
    assert y is None
    assert list(X) == [
        {"code": "1", "sky": "Sunny", "kg": None},
        {"code": "12", "sky": "fog", "kg": 7},
    ]
    assert X.column("sky").values == ("Rain", "Sunny", "fog")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("code,skye,kg\n1,Rain,1\n", "t.csv: the column 'sky' is missing. Did you mean skye"),
        ("code,sky,kg\n1,Rain,heavy\n", "t.csv:2: row 1: 'heavy' in column 'kg' is not a number"),
        ("code,sky,kg\nX,Rain,1\n", "row 1: 'X' in column 'code' differs from 'x'.*--case"),
    ],
)
def test_faults_at_prediction_are_named(model, save, content, words):
    with pytest.raises(InputError, match=words):
        model.read_inputs(save(content), ReadOptions())


@pytest.mark.parametrize(
    ("case", "expected"), [("keep", ["aa", "Long"]), ("ignore", ["AA", "long"])]
)
def test_a_choice_about_case_holds_at_prediction(save, case, expected):
    X, _ = read_table(save("g,c\nAA,p\nlong,q\n", "train.csv"), case=case)
    later, _ = X.read_like(save("g,c\naa,p\nLong,q\n"), ReadOptions())
    assert later.column("g").cells() == expected


def test_conventions_of_training_hold_at_prediction(save, tmp_path):
    training = save("n,c\n1.000,p\n-999,q\n", "train.csv")
    DecisionTree().fit(*read_table(training, missing="-999", decimal="comma")).save(tmp_path / "m")
    path, model = save("n\n1.500\n-999\n"), load_model(tmp_path / "m")
    for options, expected in [(ReadOptions(), 1500), (ReadOptions(decimal="point"), 1.5)]:
        assert model.read_inputs(path, options)[0].column("n").cells() == [expected, None]


def test_bare_separators_are_a_row_only_among_attributes_alone(model, save):
    path = save("code,sky,kg\nx,Rain,1\n,,\n\nx,,2\n,,\n")
    assert model.read_inputs(path, ReadOptions())[0].column("kg").cells() == [1, None, 2]
    assert read_cells(path, ReadOptions(), ["kg"], rows=3) == {"kg": ["1", "", "2"]}
    assert len(read_unlabelled(path)) == 3
    path = save("code,sky,kg,c\nx,Rain,1,No\n,,,\nx,,2,No\n")
    assert len(model.read_inputs(path, ReadOptions())[0]) == 2


def test_labels_are_read_in_the_models_spelling_and_type(model, save):
    path = save("c,code,sky,kg\nYES,1,Rain,1\nother,1,Rain,1\n")
    assert list(model.read_inputs(path, ReadOptions(), labelled=True)[1]) == ["Yes", "other"]
    flags = ID3().fit([{"a": "?"}, {"a": " x"}], [True, False])
    X, y = flags.read_inputs(save("a,b\n?,TRUE\n"), ReadOptions(), labelled=True)
    assert (list(X), y.tolist()) == ([{"a": "?"}], [True])


def test_python_values_are_aligned_too(save):
    schema = read_table(save("zip,sky,kg,c\n02134,Sunny,1,p\n"))[0].schema
    frame = pd.DataFrame({"kg": ["2.5"], "sky": ["sunny"], "zip": [2134], "extra": [[]]})
    assert list(align(frame, schema)) == [{"zip": "02134", "sky": "Sunny", "kg": 2.5}]
    assert list(align(frame, schema, used={1})) == [{"zip": None, "sky": "Sunny", "kg": None}]
    assert list(align([{"kg": 1, "id": 7}], schema)) == [{"zip": None, "sky": None, "kg": 1}]
    with pytest.raises(InputError, match="'sky' is missing"):
        align([{"kg": 1, "skye": "Sunny"}], schema)
    with pytest.raises(InputError, match="row 1: column 'kg' holds a date"):
        align(frame.assign(kg=pd.Timestamp(0)), schema)
    assert list(align([{"a": "X"}], as_table([{"a": "x"}]).schema)) == [{"a": "X"}]


def test_columns_without_names_match_by_position():
    frame = pd.DataFrame({"a": ["x", "y"], "b": ["y", "x"]})
    assert ID3().fit(frame, [1, 2]).predict(frame.to_numpy()).tolist() == [1, 2]
    assert ID3().fit(frame.to_numpy(), [1, 2]).predict(frame).tolist() == [1, 2]
    with pytest.raises(InputError, match="expecting 2"):
        ID3().fit(frame, [1, 2]).predict([["x"]])
    with pytest.raises(NotFittedError):
        ID3().predict(frame)


def test_an_empty_column_may_hold_anything_later():
    fitted = ID3().fit(pd.DataFrame({"a": ["x", "y"], "empty": np.nan}), [1, 2])
    assert fitted.predict([{"a": "y", "empty": "word"}]).tolist() == [2]


def test_later_rows_extend_the_schema_and_keep_its_codes():
    learner = ID3()
    learner._learn_more([{"a": "y", "n": None}], ["q"])
    table, codes = learner._learn_more([{"a": "x", "n": 1.5}], ["p"])
    assert [attribute[:3] for attribute in learner.schema_] == [
        ("a", "nominal", ("y", "x")),
        ("n", "numeric", ()),
    ]
    assert (list(table), learner.classes_[codes].tolist()) == ([{"a": "x", "n": 1.5}], ["p"])


def test_scikit_learn_can_split_a_table(save):
    X, y = read_table(save("a,c\n" + "x,p\ny,q\n" * 4))
    assert cross_val_score(ID3(), X, y, cv=2).tolist() == [1, 1]


@pytest.mark.parametrize(
    "damage", [{"classes": []}, {"classes": [[1]]}, {"columns": [{"name": "a", "kind": "odd"}]}]
)
def test_a_damaged_schema_is_noticed(model, tmp_path, damage):
    path = tmp_path / "m.json"
    model.save(path)
    assert load_model(path).schema_ == model.schema_
    document = json.loads(path.read_text())
    document["model"] |= damage
    path.write_text(json.dumps(document))
    with pytest.raises(ModelFileError):
        load_model(path)


def test_background_takes_the_tables_spelling(save):
    schema = read_table(save("City,Size,Tags,c\nParis,Low,a;b,p\n"))[0].schema
    kb = save(
        "kind_of(paris, france). kind_of(lyon, france).\n"
        "ordered(size, [low, 2, high]). ordered(elsewhere, [a]). set_valued('Tags', \";\").",
        "kb.pl",
    )
    background = read_background(kb, schema)
    assert background == Background(
        (("Paris", "france"), ("lyon", "france")), {"Size": ("Low", "2", "high")}, {"Tags": ";"}
    )
    assert Background.from_state(json.loads(json.dumps(background.to_state()))) == background
    assert align([{"City": "LYON"}], schema, background.vocabulary).columns[0].cells() == ["lyon"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ordered(Size, [a, b]) :- Size = _.", "Quote names"),
        ("ordered(size, [a, a]).", "twice"),
        ("ordered(size, a).", "list of values"),
        ("set_valued(size, '').", "separator"),
        ("kind_of(a, b).\nkind_of(b, a).", "kb.pl:2.*cycle"),
    ],
)
def test_faulty_declarations(save, text, words):
    with pytest.raises(InputError, match=words):
        read_background(save(text, "kb.pl"), as_table([{"size": "a"}]).schema)


ROW = st.tuples(st.sampled_from([None, "gap", "a). halt("]), st.sampled_from([None, 0, 1.5]))


@settings(max_examples=20)
@given(st.lists(st.tuples(ROW, st.sampled_from("pq")), min_size=1, max_size=8))
def test_prolog_finds_what_brute_force_does(examples):
    rows, labels = zip(*examples, strict=True)
    text = "predict(R, p) :- memberchk(x0 = gap, R). predict(R, q) :- memberchk(x1 = 0, R)."
    with KnowledgeBase(text=text) as program:
        report = check_program(program, as_table(rows), labels)
    said = ["p" if word == "gap" else "q" if number == 0 else None for word, number in rows]
    answers = enumerate(zip(labels, said, strict=True), 1)
    assert report.wrong == [Mistake(n, *pair) for n, pair in answers if pair[0] != pair[1]]
    alike = [[n for n, other in enumerate(rows, 1) if other == row] for row in dict.fromkeys(rows)]
    groups = [ids for ids in alike if len({labels[n - 1] for n in ids}) > 1]
    assert report.contradictions == contradictions(as_table(rows), labels) == groups


def test_the_lectures_false_positive(kb_dir, save):
    rules = "predict(R, sim) :- member('Sono' = 'Pouco', R), member('Transporte' = T, R), lift(T)."
    kb = save("lift('Carona').", "kb.pl")
    report = check_rules(save(rules, "rules.pl"), kb_dir / "soparia.csv", kb=kb)
    assert "row 8: false positive" in str(report)
    assert report.to_json()["false_positives"] == [8]
    assert report.false_positives == [Mistake(8, "Não", "Sim")]
    assert report.false_negatives[0] == Mistake(1, "Sim", None)


def test_a_positive_class_merges_the_others(save):
    rules = save("predict(R, 1) :- member(n = N, R), N < 2.", "rules.pl")
    data = save("n,c\n1,1\n2,2\n2,3\n")
    assert check_rules(rules, data, positive="1").consistent
    report = check_rules(rules, data)
    assert ([one.example for one in report.wrong], report.contradictions) == ([2, 3], [[2, 3]])
    assert report.false_positives == report.false_negatives == []


def test_rules_that_cannot_answer_are_not_called_wrong(save):
    data = save("a,c\nx,yes\n")
    with pytest.raises(InputError, match="predict/2 is not defined"):
        check_rules(save("other(1).", "rules.pl"), data)
    with pytest.raises(StackOverflowError):
        check_rules(save("predict(_, yes) :- length(_, 10000000000).", "rules.pl"), data)
