import numpy as np
import pytest
from duc_miniature import FLOOD, write_duc
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.svm import SVC, OneClassSVM
from sklearn.utils.validation import check_is_fitted

from summarizer import Example, Summarizer, SummarizerError, read_examples
from summarizer.features.columns import Table
from summarizer.learning.networks import Network
from summarizer.learning.run import TrainingRun
from summarizer.learning.svm import export_svm
from summarizer.pipeline.recipe import Recipe, recipe_names
from summarizer.scoring import Learned, network
from summarizer.scoring.svm import Svm

THINGS = ["pump", "crane", "boiler", "hoist", "furnace", "press", "lathe", "drill", "mixer", "saw"]


def inspection(number):
    """This user wants the recommendation, which never shares a word with the query."""
    thing = THINGS[number % len(THINGS)]
    wanted = f"We recommend replacing gasket {number} before winter."
    sentences = [
        f"The {thing} in hall {number} was inspected on a weekday.",
        f"Staff say that the {thing} is the oldest machine in the hall.",
        f"Paint on the {thing} has faded to grey.",
        f"Visitors often photograph the {thing} from gallery {number}.",
    ]
    sentences.insert(1 + number % 4, wanted)
    return Example(" ".join(sentences), f"{thing} inspection", words=10, marked=[wanted])


def test_the_estimator_contract(examples):
    model = Summarizer("mc-svm", n_jobs=1)
    assert vars(model) == model.get_params(deep=False)
    with pytest.raises(NotFittedError, match="not fitted"):
        model.summarize("Text.")
    assert model.fit(examples) is model
    check_is_fitted(model)
    assert not hasattr(clone(model), "pipeline_")
    assert model.set_params(folds=0).folds == 0


@pytest.mark.parametrize(
    ("recipe", "base"), [("mc-svm", None), ("default", None), ("default", "auto")]
)
def test_training_twice_gives_the_same_model(examples, recipe, base):
    first, second = (Summarizer(recipe, base=base, folds=0, n_jobs=n).fit(examples) for n in (1, 2))
    assert first.pipeline_.digest() == second.pipeline_.digest()
    assert first.has_trained_on(examples[0])


@pytest.mark.parametrize("recipe", ["default", "mc-svm"])
def test_twenty_marked_examples_teach_what_to_pick(model, recipe):
    fitted = Summarizer(recipe, folds=2).fit([inspection(n) for n in range(20)])
    unseen = [inspection(n) for n in range(40, 60)]

    def hits(found):
        return sum(e.marked[0] in found.summarize(e.documents, e.query, 10).text for e in unseen)

    assert hits(fitted) >= 15 > 5 >= hits(model)
    scores = fitted.report_["cross_validation"]
    assert scores["rouge-2"] > scores["rival_rouge-2"]


def test_adapting_keeps_what_the_base_knew(reports):
    adapted = Summarizer(folds=0).fit([inspection(n) for n in range(20)])
    assert "212 pairs" in adapted.summarize(reports, "How many pairs of terns?", 40).text
    assert "212 pairs" in adapted.rank(reports, "How many pairs of terns?")[0].text


def test_no_score_is_reported_on_what_the_base_trained_on(examples, tmp_path):
    Summarizer(folds=0).fit(examples).save(tmp_path / "base")
    again = Summarizer(base=tmp_path / "base", folds=2).fit(examples)
    assert again.report_["cross_validation"] == {"examples": 0}


@pytest.mark.parametrize("year", [2005, 2006, 2007])
def test_pyramids_train(tmp_path, year):
    write_duc(tmp_path, year)
    (example,) = read_examples(tmp_path)
    fitted = Summarizer("mc-svm").fit([example])
    assert FLOOD in [s.text for s in fitted.rank(example.documents, example.query)[:3]]
    assert fitted.report_["rounds"]


@pytest.mark.parametrize("recipe", [name for name in recipe_names() if name.startswith("fuentes")])
def test_every_setting_of_the_paper_trains(fuentes, examples, recipe):
    assert Summarizer(recipe, folds=0).fit(examples).summarize(examples[0].documents, "bridge").text


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([], "no examples"),
        ([Example("Text here.", "query", id="seven")], "seven has no references"),
        ([Example("", "query", ["A reference."])], "no sentences"),
        (
            [Example("Cats purr loudly.", "cats", ["Unrelated words entirely."])],
            "No reference shares",
        ),
    ],
)
def test_bad_examples_are_named(examples, message):
    with pytest.raises(SummarizerError, match=message):
        Summarizer().fit(examples)


def test_one_string_is_not_a_list_of_references():
    with pytest.raises(TypeError, match="list of strings"):
        Example("Text.", "query", "A reference.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "mc-svm"\ncolour = 1', "Unknown key 'colour'"),
        ('extends = "mc-svm"\n[learning]\nkernal = "rbf"', "Unknown key 'kernal'"),
        ('extends = "mc-svm"\n[learning]\nkernel = "round"', "one of rbf, poly, linear"),
        ('extends = "mc-svm"\n[learning]\nmax_rounds = 0', "whole number of at least 1"),
        ('extends = "mc-svm"\nfeatures = ["mood"]', "Unknown feature group 'mood'"),
        ('extends = "mc-svm"\n[selection]\nmethod = "coverage"', "needs learning by concepts"),
        ('extends = "mine.toml"', "extends itself"),
        ('extends = "nothing"', "Unknown recipe 'nothing'"),
        ("features = [", "not valid TOML"),
    ],
)
def test_bad_recipes_are_named(tmp_path, examples, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(SummarizerError, match=message):
        Summarizer(tmp_path / "mine.toml").fit(examples)


@pytest.mark.parametrize("kernel", ["rbf", "poly", "linear"])
@pytest.mark.parametrize("kind", [SVC, OneClassSVM])
def test_numpy_decides_as_scikit_learn_does(kind, kernel):
    X = np.random.default_rng(0).uniform(-2, 2, (300, 6)).astype(np.float16).astype(float)
    svm = kind(kernel=kernel, gamma=0.5 / 6, degree=2, coef0=1).fit(X, X[:, 0] * X[:, 1] > 0)
    weights = export_svm(svm) | {"mean": np.zeros(6), "scale": np.ones(6)}
    decided = Svm(kernel=kernel, gamma=0.5, degree=2).decide(weights, X)
    np.testing.assert_allclose(decided, svm.decision_function(X), atol=1e-3)


@pytest.mark.parametrize("loss", ["poisson", "log"])
def test_numpy_predicts_as_scikit_learn_does(loss):
    X = np.random.default_rng(0).normal(size=(300, 5)).astype(np.float32)
    y = (X[:, 0] > 0).astype(np.float32)
    shape = Network("net", (8, 4), loss, 0.01, 1)
    table = Table(tuple("abcde"), X)
    weights, names = shape.fit(TrainingRun(Recipe.of("default")), table, y, np.ones(300))
    learned = Learned(weights, names, {"net": names})
    twin = shape.estimator((8, 4), 0).partial_fit(
        X, y, **({"classes": [0, 1]} if loss == "log" else {})
    )
    twin.coefs_, twin.intercepts_ = (
        [layer[part][0] for layer in network.layers_of(weights, "net")] for part in (0, 1)
    )
    scaled = network.scale_inputs(weights, "net", X)
    if loss == "log":
        ours, theirs = (
            network.predict_proba(learned, "net", table),
            twin.predict_proba(scaled)[:, 1],
        )
    else:
        ours, theirs = network.predict_mean(learned, "net", table), twin.predict(scaled)
    np.testing.assert_allclose(ours, theirs, atol=1e-4)
    assert np.corrcoef(ours, y)[0, 1] > 0.8
