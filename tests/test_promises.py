"""The four promises of every summary, on arbitrary text."""

import os
import subprocess
import sys
import sysconfig
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer import Summarizer, SummarizerError, split_sentences

pytestmark = pytest.mark.filterwarnings("ignore::summarizer.SummarizerWarning")

MODELS = {name: Summarizer.load(name) for name in ("default", "mc-svm")}
PIECES = [
    *["the", "river", "boat", "Harbour", "He", "But", "And", "However,", "Um,", "so", "it"],
    *["sank", "rose", "Dr.", "e.g.", "3.5", "12.", "ß", "İ", "ﬁ", "é"],
    *[" "] * 12,
    *[". ", ". ", "? ", '"', "“", "”", "(", ")", "\n", "\n\n", "\r\n", "\f", "\t", "-\n", "\n- "],
    *["\nChair: ", "\nClerk: ", "\xad", "\u200b", "\xa0", "\x1b[1m", "\x01", "\ud800", " • ", "|"],
    "The boat left the harbour at dawn. ",
    "But the river rose over the old stone wall. ",
]
TEXTS = st.one_of(
    st.text(st.characters(), max_size=200),
    st.lists(st.sampled_from(PIECES), max_size=90).map("".join),
)


def skeleton(text):
    """What tidying may not change."""
    text = text.replace("\x1b[1m", "")
    kept = (c for c in text if unicodedata.category(c)[0] not in "CZ" and c not in "-\u2010")
    joined = "".join(unicodedata.normalize("NFKC", c) if "ﬀ" <= c <= "ﬆ" else c for c in kept)
    return joined[:1].lower() + joined[1:]


@pytest.mark.parametrize("name", MODELS)
@settings(max_examples=300)
@given(st.lists(TEXTS, min_size=1, max_size=4), st.none() | TEXTS, st.integers(1, 60))
def test_promises(name, documents, query, words):
    try:
        summary = MODELS[name].summarize(documents, query, words, explain=True)
    except SummarizerError as error:
        assert "without spaces" in str(error)
        return
    assert len(summary.text.split()) <= words
    texts = [sentence.text for sentence in summary.sentences]
    assert len(set(texts)) == len(texts)
    for sentence in summary.sentences:
        source = sentence.document.text[sentence.start : sentence.end]
        assert skeleton(sentence.text) == skeleton(source)
        assert not any(unicodedata.category(c) in ("Cc", "Cs") for c in sentence.text)
        assert sentence.score == sentence.score
    assert MODELS[name].summarize(documents, query, words, explain=True) == summary
    summary.to_html().encode()
    summary.to_markdown().encode()


@settings(max_examples=500)
@given(TEXTS, st.sampled_from(["en", "de", "ru"]))
def test_sentences_are_ordered_stretches_of_the_text(text, language):
    end = 0
    for span in split_sentences(text, language):
        assert end <= span.start < span.end <= len(text)
        assert span.text
        assert skeleton(span.text) == skeleton(text[span.start : span.end])
        end = span.end


@given(st.integers(1, 400), st.none() | st.integers(1, 5))
def test_budgets_in_other_units(reports, size, count):
    summary = MODELS["default"].summarize(reports, "bridge", size, sentences=count, length=len)
    assert len(summary.text) <= size
    assert len(summary.sentences) <= (count or size)


def test_threads_agree(model, reports):
    queries = ["bridge delay", "terns", None, "What toll is proposed?"] * 8
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda query: model.summarize(reports, query), queries))
    assert together == [model.summarize(reports, query) for query in queries]


FRESH_PROCESS = """
import socket, sys
from concurrent.futures import ThreadPoolExecutor
socket.socket.connect = None
from summarizer import Summarizer
text = " ".join(f"The {word} van brings bread." for word in "red tan old new big wee".split())
with ThreadPoolExecutor(8) as pool:
    print(set(pool.map(lambda _: Summarizer.load().summarize(text, "van", 10).text, range(8))))
print(sorted({"sklearn", "spacy", "nltk"} & set(sys.modules)))
"""


def test_a_checkout_finds_its_models_without_an_editable_install():
    # -S leaves out the hooks that an editable install adds.
    code = "from summarizer import Summarizer; Summarizer.load()"
    libraries = {"PYTHONPATH": sysconfig.get_path("purelib")}
    subprocess.run([sys.executable, "-S", "-c", code], env=libraries, cwd=ROOT, check=True)


def test_fresh_processes_agree_and_stay_light_offline_and_tidy(tmp_path):
    outputs = {
        subprocess.run(
            [sys.executable, "-c", FRESH_PROCESS],
            env={"PATH": os.environ["PATH"], "HOME": str(tmp_path), "PYTHONHASHSEED": seed},
            cwd=ROOT,
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        for seed in "123"
    }
    (output,) = outputs
    summaries, heavy_imports = output.splitlines()
    assert summaries.count("'") == 2
    assert heavy_imports == "[]"
    assert not list(tmp_path.iterdir())
