"""A researcher's own features and methods, and searches over settings."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest
from conftest import ROOT
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

import summarizer
from summarizer import Example, Summarizer, SummarizerError, SummarizerWarning
from summarizer.features.groups import GROUPS
from summarizer.learning import Trained, register, training_data
from summarizer.pipeline.methods import METHODS
from summarizer.scoring import Learned, Scorer, Scores

SHIPPED = Summarizer().get_params()["recipe__features"]
RECIPE = {"extends": "default", "features": [*SHIPPED, "parity"]}
PLUG_IN = """
def columns(query):
    return {"even": [int(text.split()[1]) % 2 == 0 for text in query.pile.texts]}
"""


@pytest.fixture(autouse=True)
def _forget_plug_ins():
    yield
    GROUPS.registered.clear()
    METHODS.registered.clear()


@pytest.fixture
def parity():
    # Like a function typed into a notebook, it belongs to no module that a worker could import.
    names = {}
    exec(PLUG_IN, names)
    summarizer.features.register("parity", names["columns"])


def crates(number):
    """The wanted sentence has an even number, which no shipped feature can see."""
    sizes = [100 * number + odd for odd in (11, 13, 15, 17, 19)]
    sizes[number % 5] += 1
    sentences = [f"Crate {size} weighs {size + 1000} grams." for size in sizes]
    return Example([sentences], "crate", words=5, marked=[sentences[number % 5]])


def hits(model):
    unseen = map(crates, range(60, 80))
    return sum(model.summarize(e.documents, e.query, 5).text == e.marked[0] for e in unseen)


def test_a_group_is_added_trained_saved_and_used_from_the_command_line(parity, model, tmp_path):
    fitted = Summarizer(RECIPE, folds=0, n_jobs=2).fit(map(crates, range(30)))
    assert fitted.report_["base"] == "default"
    fitted.save(tmp_path / "model")
    assert hits(Summarizer.load(tmp_path / "model")) >= 18 > 9 >= hits(model)

    def command():
        return subprocess.run(
            [sys.executable, "-m", "summarizer", "summarize", "-q", "crate", "-w5", "-m", "model"],
            input=crates(63).documents[0].text,
            env=os.environ | {"PYTHONPATH": f"{tmp_path / 'site'}{os.pathsep}{ROOT}"},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

    assert "Unknown feature group 'parity'" in command().stderr
    installed = tmp_path / "site" / "my_groups-1.0.dist-info"
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: my-groups\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[summarizer.features]\nparity = mine:columns\n")
    (tmp_path / "site" / "mine.py").write_text(PLUG_IN)
    assert command().stdout.strip() == crates(63).marked[0]


@pytest.mark.parametrize("name", ["trap", "trap:columns", "trap.columns"])
def test_loading_imports_nothing_that_a_model_names(model, tmp_path, monkeypatch, name):
    (tmp_path / "trap.py").write_text("raise SystemExit('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    model.save(tmp_path / "model")
    description = json.loads((tmp_path / "model" / "model.json").read_text())
    description["recipe"]["features"].append(name)
    (tmp_path / "model" / "model.json").write_text(json.dumps(description))
    with pytest.raises(SummarizerError, match=f"cannot be opened. Unknown feature group '{name}'"):
        Summarizer.load(tmp_path / "model")


def test_reordered_groups_adapt_to_the_same_scores(examples, reports):
    def scores(features):
        fitted = Summarizer({"extends": "default", "features": features}, folds=0).fit(examples)
        assert fitted.report_["base"] == "default"
        return [sentence.score for sentence in fitted.rank(reports, "tolls")]

    assert scores(SHIPPED[::-1]) == scores(SHIPPED)


def test_a_new_input_starts_at_zero(examples):
    summarizer.features.register("parity", lambda query: {"nothing": 0})
    learned = Summarizer(RECIPE, folds=0).fit(examples).pipeline_.learned
    place = learned.inputs["sentence"].index("parity.nothing")
    first = abs(learned.weights["sentence.coefs0"])
    assert first[:, place].max() < 0.01 < first[:, :place].mean()


def test_starting_from_nothing_is_never_silent(examples):
    recipe = {"extends": "default", "features": ["position", "relevance"]}
    with pytest.warns(SummarizerWarning, match="starts from nothing"):
        Summarizer(recipe, folds=0).fit(examples)
    with pytest.raises(SummarizerError, match="lacks its feature group 'query_overlap'"):
        Summarizer(recipe, base="default").fit(examples)


@pytest.mark.parametrize(
    ("columns", "message"),
    [([1], "must return a dict"), ({"x": [1]}, "parity.x must be"), ({"x": np.nan}, "finite")],
)
def test_bad_columns_are_named(examples, columns, message):
    summarizer.features.register("parity", lambda query: columns)
    with pytest.raises(SummarizerError, match=message):
        training_data(examples, RECIPE)


def test_a_built_in_name_cannot_be_taken():
    with pytest.raises(SummarizerError, match="built in"):
        summarizer.features.register("position", lambda query: {})


def test_features_and_labels(parity):
    examples = [crates(1), crates(2)]
    data = training_data(examples, RECIPE)
    assert data.groups.tolist() == [0] * 5 + [1] * 5
    assert [data.sentences[row] for row in np.flatnonzero(data.y)] == [
        e.marked[0] for e in examples
    ]
    assert (data.X[:, data.feature_names.index("parity.even")] == data.y).all()


@dataclass(frozen=True)
class BestColumn(Scorer):
    sign: int = 1

    def score(self, learned, query, columns, room):
        return Scores(self.sign * columns[learned.features[learned.weights["best"]]].astype(float))


def train_best_column(run, examples, base):
    data = training_data(examples, run.recipe)
    agreement = (data.y[:, None] == data.X).sum(axis=0)
    return Trained(Learned({"best": np.array(agreement.argmax())}, data.feature_names))


def test_a_method_registers_with_its_trainer(parity, tmp_path):
    register("best-column", BestColumn, train_best_column)
    recipe = RECIPE | {"learning": {"method": "best-column"}, "selection": {"method": "overlap"}}
    fitted = Summarizer(recipe, folds=2).fit(map(crates, range(6)))
    assert fitted.report_["cross_validation"]["rouge-2"] == 1
    fitted.save(tmp_path / "model")
    assert hits(Summarizer.load(tmp_path / "model")) == 20


def test_a_search_finds_the_better_features_on_two_processes(parity):
    grid = {
        "recipe__features": [["position"], ["position", "parity"]],
        "recipe__learning__classifier": ["logistic"],
        "recipe__learning__cost": np.array([1.0]),
    }
    start = Summarizer({"extends": "mc-svm", "features": ["parity"]}, folds=0)
    search = GridSearchCV(start, grid, cv=2, n_jobs=2, error_score="raise")
    search.fit(list(map(crates, range(20))))
    assert search.best_params_["recipe__features"] == ["position", "parity"]
    assert hits(search.best_estimator_) == 20


def test_nested_parameters():
    model = clone(Summarizer("mc-svm")).set_params(recipe__selection__max_overlap=0.4)
    params = clone(model).get_params()
    assert (params["recipe__selection__max_overlap"], params["recipe__learning__cost"]) == (
        0.4,
        0.3,
    )
    with pytest.raises(SummarizerError, match="Unknown key 'kost'"):
        model.set_params(recipe__learning__kost=1)


def test_a_score_on_training_examples_warns(examples):
    with pytest.warns(SummarizerWarning, match="had trained on"):
        assert Summarizer("mc-svm").fit(examples).score(examples) > 0
