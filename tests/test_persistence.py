import json
import shutil
from pathlib import Path

import pytest
from conftest import ROOT

from summarizer import Summarizer, SummarizerError, SummarizerWarning, __version__
from summarizer.text import ANALYSIS_VERSION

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


def swap_method(description):
    is_svm = description["recipe"]["learning"]["method"] != "concepts"
    description["recipe"]["learning"] = {"method": "concepts" if is_svm else "one-class"}
    description["recipe"]["selection"] = {"method": "overlap"}


def swap_two_features(description):
    names = description["features"]
    names[1], names[2] = names[2], names[1]


@pytest.mark.parametrize("name", ["format-1-default", "format-1-mc-svm"])
@pytest.mark.parametrize("is_resaved", [False, True])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.update(format_version=99), "newer format 99"),
        (lambda d: d.update(format_version=0), "format 0, which no release has written"),
        (lambda d: d.update(recipe=None), "damaged"),
        (lambda d: d.update(features=[]), "changed after saving: its feature names"),
        (swap_two_features, "changed after saving: its feature names, or their order"),
        (swap_method, "changed after saving: its method"),
    ],
)
def test_a_changed_description_is_named(tmp_path, name, is_resaved, change, message):
    saved = shutil.copytree(FIXTURES / name, tmp_path / "model")
    if is_resaved:
        Summarizer.load(saved).save(saved)
    description = json.loads((saved / "model.json").read_text())
    change(description)
    (saved / "model.json").write_text(json.dumps(description))
    with pytest.raises(SummarizerError, match=message):
        Summarizer.load(saved)


def test_a_model_records_its_inputs_and_versions(tmp_path, semantic, examples):
    Summarizer("semantic", folds=0).fit(examples).save(tmp_path / "model")
    description = json.loads((tmp_path / "model" / "model.json").read_text())
    assert {"sentence", "topic", "concept", "answer"} <= set(description["inputs"])
    versions = description["versions"]
    assert (versions["package"], versions["text_analysis"]) == (__version__, ANALYSIS_VERSION)

    versions["pretrained"]["the reranker"] = "sha256:other"
    (tmp_path / "model" / "model.json").write_text(json.dumps(description))
    with pytest.warns(SummarizerWarning, match="trained with the reranker sha256:other"):
        summary = Summarizer.load(tmp_path / "model").summarize("The tide turned.")
    assert [notice.code for notice in summary.notices] == ["other_resource"]
