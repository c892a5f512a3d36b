import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from summarizer import SummarizerError
from summarizer.features.groups import GROUPS
from summarizer.text import linguistics
from summarizer.text.pile import Pile
from summarizer.text.query import Query


def columns(group, documents, query=None):
    return GROUPS.built_in[group].columns(Query(Pile(documents), query))


def test_the_full_system_answers(fuentes, reports):
    assert "flood" in fuentes.summarize(reports, "What delayed the bridge?", 80).text


def test_roles_are_shared_through_pronouns_and_the_passive(fuentes):
    text = "The company sold the mill. It later bought a farm. The mill was sold by a bank."
    found = columns("query_syntax", text, "The company sold the mill.")
    assert found["query_syntax.subjects"].tolist() == [True, True, False]
    assert found["query_syntax.objects"].tolist() == [True, False, True]
    assert found["query_syntax.relations"][0] == 1


def test_entities_and_tags(fuentes):
    text = "She flew from Paris to Canada. Dogs bark."
    assert np.expm1(columns("entities", text)["entities.place"]).round().tolist() == [2, 0]
    assert columns("tags", text)["tags.starts_PRON"].tolist() == [True, False]


def test_wordnet_joins_synonyms(fuentes):
    text = "The car stalled. An automobile passed. Tulips bloomed."
    assert (columns("synset_cohesion", text)["synset_cohesion.cluster_mean"] > 0).tolist() == [
        True,
        True,
        False,
    ]
    assert (columns("expansion", text, "car")["expansion.wordnet"] > 0).tolist() == [
        True,
        True,
        False,
    ]


def test_cohesion_is_the_distribution_of_overlaps():
    found = columns("stem_cohesion", ["Red fox. Red hen. Old dog.", "Red fox runs."])
    first = {name.partition(".")[2]: values[0] for name, values in found.items()}
    assert (first["document_mean"], first["document_deviation"]) == (0.25, 0.25)
    assert (first["cluster_mean"], first["cluster_median"]) == (0.5, 0.5)
    assert first["cluster_none"] == pytest.approx(1 / 3)


def test_discourse_markers():
    found = columns(
        "markers", "What's more, it works. For example, it hums. That's why we keep it."
    )
    kinds = [found[f"markers.{kind}"].tolist() for kind in ("positive", "negative", "both")]
    assert kinds == np.eye(3, dtype=bool).tolist()


def test_a_document_is_parsed_once_and_its_text_is_not_stored(fuentes, monkeypatch):
    parsed, parse = [], linguistics.parse_documents
    monkeypatch.setattr(linguistics, "parse_documents", lambda d: parsed.extend(d) or parse(d))
    text = "The zeppelin landed. Its crew slept."
    first = fuentes.summarize(text, "crew")
    assert fuentes.summarize(text, "crew") == first
    fuentes.summarize([text, "A kite flew."], "kite")
    assert parsed.count(["The zeppelin landed.", "Its crew slept."]) == 1
    assert b"zeppelin" not in Path(os.environ["SUMMARIZER_CACHE"], "analyses.sqlite").read_bytes()


def test_a_damaged_cache_does_no_harm(fuentes, reports, tmp_path, monkeypatch):
    expected = fuentes.summarize(reports, "bridge")
    monkeypatch.setenv("SUMMARIZER_CACHE", str(tmp_path))
    (tmp_path / "analyses.sqlite").write_text("not a database")
    assert fuentes.summarize(reports, "bridge") == expected


@pytest.mark.parametrize("name", ["fuentes", "semantic"])
def test_threads_agree(request, name, reports):
    model, queries = request.getfixturevalue(name), ["bridge", "cable mill", "seals", "strike"] * 2
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda query: model.summarize(reports, query), queries))
    assert together == [model.summarize(reports, query) for query in queries]


def test_only_english_is_parsed(fuentes):
    with pytest.raises(SummarizerError, match="English only"):
        fuentes.summarize("Der Zug fährt.", language="de")


def test_the_encoder_finds_a_paraphrase(semantic, reports):
    notes = "The ward was repainted in June. Aspirin lowers the risk of a myocardial infarction."
    summary = semantic.summarize([*reports, notes], "How can a heart attack be prevented?", 40)
    assert "myocardial infarction" in summary.sentences[0].text
    assert summary.answers_query
    assert not semantic.summarize(reports, "How can a heart attack be prevented?").answers_query


@pytest.mark.parametrize(
    ("name", "variable", "command"),
    [
        ("fuentes2007", "SUMMARIZER_SPACY", "python -m spacy download en_core_web_sm"),
        ("fuentes2007", "SUMMARIZER_WORDNET", "python -m nltk.downloader wordnet"),
        ("semantic", "SUMMARIZER_RERANKER", "summarizer download"),
        ("semantic", "SUMMARIZER_ENCODER", "summarizer download"),
    ],
)
def test_a_missing_resource_gives_its_command(fuentes, tmp_path, name, variable, command):
    result = subprocess.run(
        [sys.executable, "-m", "summarizer", "summarize", "--model", name],
        input="Some text.",
        env=os.environ | {variable: str(tmp_path / "nothing")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert command in result.stderr
    assert "Traceback" not in result.stderr
