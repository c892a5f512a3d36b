"""Models that a release saved take the same inputs, and give the same outputs, as they did then.

Never rebuild `saved_models/`. If a test here fails, the change needs a migration. What is selected
from the scores is free to change, and so is not pinned.
"""

import json

import numpy as np
import pytest
from conftest import ROOT

from summarizer import Document, Summarizer
from summarizer.features import embedding
from summarizer.scoring import network, svm
from summarizer.text.encoder import encode
from summarizer.text.query import Query

FIXTURES = ROOT / "tests" / "saved_models"
CASES = json.loads((FIXTURES / "cases.json").read_text("utf-8"))
MODELS = sorted(folder.name for folder in FIXTURES.glob("format-*/"))
SHIPPED = ("default", "semantic", "mc-svm", "fuentes2007")
with np.load(FIXTURES / "encoder.npz") as file:
    VECTORS = dict(zip(file["texts"].tolist(), file["vectors"].astype(np.float32), strict=True))


@pytest.fixture(params=MODELS)
def saved(request, monkeypatch):
    """A model, and what was recorded of it."""
    if "fuentes" in request.param:
        request.getfixturevalue("fuentes")
    # The encoder's 8-bit sums differ between processors, so it is compared on its own, loosely.
    monkeypatch.setattr(embedding, "encode", lambda texts: np.array([VECTORS[t] for t in texts]))
    with np.load(FIXTURES / f"{request.param}.npz") as recorded:
        return Summarizer.load(FIXTURES / request.param), dict(recorded)


def trace(model, monkeypatch):
    """What each network of a model takes and gives on each case."""
    found, predict, decide = {}, network.predict, svm.Svm.decide

    def keep(name, X, outputs):
        found.update({f"{case}.{name}.inputs": X, f"{case}.{name}.outputs": outputs})
        return outputs

    def traced(learned, name, inputs):
        return keep(name, inputs.select(learned.inputs[name]), predict(learned, name, inputs))

    with monkeypatch.context() as patch:
        patch.setattr(network, "predict", traced)
        patch.setattr(svm.Svm, "decide", lambda self, w, X: keep("svm", X, decide(self, w, X)))
        for case, asked in enumerate(CASES["cases"]):
            documents = [
                Document(d["text"]) if "text" in d else Document.from_sentences(**d)
                for d in map(CASES["documents"].get, asked["documents"])
            ]
            pile = model.prepare(documents)
            scores = model.pipeline_.score(Query(pile, asked["query"]), len(pile))
            found[f"{case}.scores"] = scores.sentences
            if scores.weigh_concepts:
                scores.weigh_concepts(np.arange(5))
    return found


def agrees(key, found, recorded):
    # Inputs were recorded in half precision.
    tolerance = 1e-3 if key.endswith("inputs") else 1e-4
    return np.allclose(found, recorded.astype(np.float32), tolerance, tolerance)


@pytest.mark.parametrize("is_resaved", [False, True])
def test_inputs_and_outputs_are_as_released(saved, is_resaved, monkeypatch, tmp_path):
    model, recorded = saved
    if is_resaved:
        model.save(tmp_path / "model")
        model = Summarizer.load(tmp_path / "model")
    found = trace(model, monkeypatch)
    assert set(found) == set(recorded)
    assert [key for key in recorded if not agrees(key, found[key], recorded[key])] == []


@pytest.mark.parametrize("saved", [f"format-1-{name}" for name in SHIPPED], indirect=True)
def test_zeroing_any_one_input_would_be_noticed(saved, monkeypatch):
    model, recorded = saved
    found, learned = trace(model, monkeypatch), model.pipeline_.learned
    for name, columns in (learned.inputs or {"svm": learned.features}).items():
        keys = [key for key in found if key.endswith(f".{name}.inputs")]
        for place, column in enumerate(columns):
            zeroed = {key: found[key] * (np.arange(len(columns)) != place) for key in keys}
            assert not all(agrees(key, zeroed[key], recorded[key]) for key in keys), (name, column)


def test_the_encoder_gives_the_vectors_that_it_gave(semantic):
    cosines = (encode(list(VECTORS)) * np.array(list(VECTORS.values()))).sum(axis=1)
    assert cosines.min() > 0.98
