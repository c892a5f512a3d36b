import json
from pathlib import Path

import pytest
from conftest import ROOT

from summarizer import Summarizer, SummarizerError

FIXTURES = ROOT / "tests" / "saved_models"


@pytest.fixture
def saved(tmp_path):
    Summarizer.load("mc-svm").save(tmp_path / "model")
    return tmp_path / "model"


@pytest.mark.parametrize("recipe", ["default", "mc-svm"])
def test_a_loaded_model_gives_the_same_summaries(tmp_path, examples, recipe):
    fitted = Summarizer(recipe, folds=0).fit(examples)
    fitted.save(tmp_path / "new" / "model")
    loaded = Summarizer.load(tmp_path / "new" / "model")
    assert loaded.report_ == fitted.report_
    for example in examples:
        arguments = example.documents, example.query
        assert loaded.summarize(*arguments) == fitted.summarize(*arguments)


@pytest.mark.parametrize("name", ["format-1-concepts", "format-1-svm"])
def test_models_of_every_released_format_give_their_summaries(name):
    """Never rebuild these models. If one fails, the change needs a migration."""
    expected = json.loads((FIXTURES / "expected.json").read_text("utf-8"))
    summary = Summarizer.load(FIXTURES / name).summarize(
        expected["documents"], expected["query"], 70
    )
    assert summary.text == expected[name]["text"]
    scores = [sentence.score for sentence in summary.sentences]
    assert scores == pytest.approx(expected[name]["scores"], abs=1e-3)


def test_shipped_models_are_small():
    sizes = {f.parent.name: f.stat().st_size for f in (ROOT / "models").glob("*/weights.npz")}
    assert set(sizes) == {"default", "semantic", "mc-svm", "fuentes2007"}
    assert max(sizes.values()) < 2_900_000


def test_saving_replaces_a_model(saved, model):
    model.save(saved)
    assert Summarizer.load(saved).pipeline_.digest() == model.pipeline_.digest()
    assert [path.name for path in saved.parent.iterdir()] == ["model"]


@pytest.mark.parametrize("name", ["notes.txt", "model.json", "weights.npz"])
def test_saving_never_replaces_other_things(tmp_path, model, name):
    (tmp_path / name).write_text("{}")
    for target in (tmp_path, tmp_path / name):
        with pytest.raises(SummarizerError, match="not a model"):
            model.save(target)
    assert (tmp_path / name).read_text() == "{}"


def test_saving_keeps_files_that_were_put_beside_a_model(saved, model):
    (saved / "notes.txt").write_text("mine")
    with pytest.raises(SummarizerError, match="other files"):
        model.save(saved)


@pytest.mark.parametrize("step", ["write_text", "rename"])
def test_a_failed_save_leaves_the_old_model(saved, model, monkeypatch, step):
    original = getattr(Path, step)

    def fail(path, *arguments):
        if path == saved or path.name.endswith(".old"):
            return original(path, *arguments)
        raise OSError("disk full")

    monkeypatch.setattr(Path, step, fail)
    with pytest.raises(OSError, match="disk full"):
        model.save(saved)
    assert repr(Summarizer.load(saved)) == "Summarizer('mc-svm')"
    assert [path.name for path in saved.parent.iterdir()] == ["model"]


@pytest.mark.parametrize("name", ["model.json", "weights.npz"])
@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:99])]
)
def test_a_damaged_model_is_named(saved, name, damage):
    damage(saved / name)
    with pytest.raises(SummarizerError, match="damaged"):
        Summarizer.load(saved)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "newer format 2"),
        ({"recipe": None}, "damaged"),
        ({"features": []}, "damaged"),
    ],
)
def test_a_changed_description_is_named(saved, change, message):
    description = json.loads((saved / "model.json").read_text())
    (saved / "model.json").write_text(json.dumps(description | change))
    with pytest.raises(SummarizerError, match=message):
        Summarizer.load(saved)
