"""A summary says what its documents say: nothing cut, merged or cut loose changes a claim."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

from summarizer import Document, Summarizer, SummarizerWarning, split_sentences

MODELS = {name: Summarizer.load(name) for name in ("default", "mc-svm")}
DOSES = "Doses by age:\n\n| Drug | Child | Adult |\n|---|---|---|\n" + "".join(
    f"| {drug} | {n} mg | {4 * n} mg |\n" for n, drug in enumerate(["Alvex", "Borin", "Cetal"], 5)
)
CHARTER = [
    "The harbour trust keeps the north quay in repair.",
    "Ames pays Boyd 400 pounds for each berth in winter.",
    "Fuel is sold at the pontoon until dusk.",
    "Visitors may land 12 crates of fish with Boyd.",
    "The crane is inspected by Ames every 6 months.",
]
EDITS = [
    ("400", "450"),
    ("400", "-400"),
    ("12", "1.2"),
    ("pounds", "euros"),
    ("6 months", "6 weeks"),
    ("is sold", "is not sold"),
    ("may land", "must land"),
    ("by Ames", "by Cole"),
    ("Ames pays Boyd", "Boyd pays Ames"),
    ("north", "south"),
]


@pytest.mark.parametrize("name", MODELS)
@given(st.sampled_from(EDITS), st.permutations(CHARTER), st.booleans(), st.sampled_from(" \n"))
def test_both_versions_of_an_edited_sentence_stay(name, edit, sentences, is_first, joint):
    old = next(sentence for sentence in sentences if edit[0] in sentence)
    new, text = old.replace(*edit), joint.join(sentences)
    documents = [text, text.replace(old, new)][:: -1 if is_first else 1]
    assert {old, new} <= {sentence.text for sentence in MODELS[name].rank(documents)}
    query = " ".join(word for word in old.lower().split() if word in new.lower().split())
    assert {old, new} <= {s.text for s in MODELS[name].summarize(documents, query, 30).sentences}


def test_a_general_summary_keeps_an_amendment(model):
    text = " ".join(CHARTER)
    assert "not sold" in model.summarize([text, text.replace("is sold", "is not sold")]).text


def test_an_item_that_moves_to_another_list_is_an_amendment(model):
    rules = " ".join(CHARTER) + "\n\nYou may:\n- Moor at night.\n{}\nYou may not:\n{}- Light fires."
    swim = "- Swim off the quay.\n"
    ranked = model.rank([rules.format(swim, ""), rules.format("", swim)], "swim")
    assert [sentence.text for sentence in ranked].count("Swim off the quay.") == 2


@pytest.mark.parametrize(
    ("language", "one", "other", "query"),
    [
        ("es", "El puente está abierto hoy.", "El puente está cerrado hoy.", "puente"),
        ("ru", "Мост безопасен для машин.", "Мост не безопасен для машин.", "мост"),
        ("en", "The lamp draws 5 mW.", "The lamp draws 5 MW.", "What does the lamp draw?"),
    ],
)
def test_sources_that_disagree_are_both_shown_and_named(model, language, one, other, query):
    documents = [Document(one, id="in/a.txt"), Document(other, id="in/b.txt")]
    text = model.summarize(documents, query, language=language).text
    assert sorted(text.splitlines()) == [f"[a.txt] {one}", f"[b.txt] {other}"]


def test_a_true_repeat_comes_once(model):
    summary = model.summarize(["The weir, at last, held.", "The weir at last held!"])
    assert len(summary.sentences) == 1


@pytest.mark.parametrize("name", MODELS)
@given(st.integers(1, 60), st.none() | st.integers(1, 4))
@pytest.mark.filterwarnings("ignore::summarizer.SummarizerWarning")
def test_a_row_never_comes_without_its_header(name, words, count):
    summary = MODELS[name].summarize(DOSES, "Borin for a child", words, sentences=count)
    assert len(summary.text.split()) <= words
    assert len(summary.sentences) <= (count or words)
    if " mg" in summary.text:
        assert summary.text.count("Drug | Child | Adult") == 1
        assert summary.text.count("Doses by age:") == 1


def test_a_row_answers_under_its_header(model):
    lines = model.summarize(DOSES, "Borin", 16).text.splitlines()
    assert lines == ["Doses by age:", "Drug | Child | Adult", "Borin | 6 mg | 24 mg"]


def test_one_sentence_may_be_a_row_with_all_above_it(model):
    (sentence,) = model.summarize(DOSES, "Alvex", sentences=1).sentences
    assert sentence.text.startswith("Doses by age:")
    assert sentence.text.split() == sentence.document.text[sentence.start : sentence.end].split()


@pytest.mark.parametrize(
    "text",
    [
        "Never do these:\n- Prime the pump dry.\n- Leave it running.",
        "# Never\n\n- Prime the pump dry.\n- Leave it running.",
        "Never: Leave it running. Prime the pump dry.",
        "NEVER - Prime the pump dry.",
        "Never:\n\nPrime the pump dry.",
    ],
)
@pytest.mark.parametrize("name", MODELS)
def test_what_negates_a_sentence_comes_with_it(name, text):
    summary = MODELS[name].summarize(f"Oil is cheap.\n\n{text}", "prime the pump", 14).text
    assert summary.lower().index("never") < summary.index("Prime the pump")


def test_an_item_whose_lead_in_cannot_fit_is_not_printed(model):
    with pytest.warns(SummarizerWarning, match="No sentence fits"):
        assert not model.summarize("You must never do this:\n- Prime it dry.", "prime", 4).text


def test_steps_keep_their_order_and_numbers(model):
    text = "To bleed a radiator:\n\n3. Turn the boiler off.\n4. Open the valve.\n5. Close it."
    assert model.summarize(text, "How do I open the valve?").text == text.replace("\n\n", "\n")


def test_code_keeps_its_lines_in_every_form(model):
    code = "for berth in quay:\n    print(`berth`)"
    summary = model.summarize(f"To list the berths:\n\n```\n{code}\n```", "list berths")
    assert summary.text == f"To list the berths:\n{code}"
    assert f"```\n{code}\n```" in summary.to_markdown()


def test_a_general_summary_passes_over_a_list_of_abbreviations(model):
    said = (
        "The tidal range was larger at the north quay. The sea level rose with the wind speed. "
        "The water depth at the north quay fell in spring. "
    )
    short = "TR = tidal range; SL = sea level; WS = wind speed; NQ = north quay."
    assert "=" not in model.summarize(said + short, words=22).text


def test_a_broad_summary_prefers_prose(model):
    summary = model.summarize(" ".join(CHARTER) + "\n\n" + DOSES, words=40)
    assert {sentence.kind for sentence in summary.sentences} == {"paragraph"}


@pytest.mark.parametrize(
    "said",
    [
        "ER visits fell by a tenth this year.",
        "So long as it rains we will stay here.",
        "OK Corral tours run on every weekday.",
        "Then the valve must be shut by hand.",
        "All right angles are marked on the plan.",
    ],
)
def test_no_opening_that_carries_meaning_is_cut(model, said):
    talk = f"Chair: {said}\nClerk: We thank you for that.\nChair: I agree."
    assert said in model.summarize(talk, said).text


def test_a_cut_changes_no_unit_and_no_example_into_a_fact(model):
    text = "Power matters. However, mW figures are given for each of the lamps."
    assert model.summarize(text, "lamps", 9).text.startswith("mW figures")
    text = "Rent may be late. For example, a tenant owes the landlord 500 pounds."
    assert "For example" in model.summarize(text, "tenant owes", 10).text


@pytest.mark.parametrize("label", ["UNCONFIRMED -", "DRAFT —", "RUMOUR:", "OPINION --"])
def test_a_label_is_no_dateline(label):
    assert split_sentences(f"{label} The mill will close.")[0].text.startswith(label)


def test_turns_in_capitals_are_labelled_in_the_text(model):
    talk = "MAYOR HOLT. The tram will run.\n\nJO BRAND. The tram will never run, you know that."
    assert sorted(model.summarize(talk, "tram").text.splitlines()) == [
        "JO BRAND: The tram will never run, you know that.",
        "MAYOR HOLT: The tram will run.",
    ]


def test_clauses_in_capitals_are_no_turns():
    contract = "RENT. You pay monthly.\n\nREPAIRS. We mend the roof.\n\nTERM. It ends in May."
    assert {span.speaker for span in split_sentences(contract)} == {None}


def test_each_companys_we_is_named_in_every_output(run, tmp_path):
    told = {"alder": "grew on timber sales", "birch": "fell with paper", "cedar": "stayed flat"}
    for name, how in told.items():
        (tmp_path / f"{name}.txt").write_text(f"Our revenue {how}. The canteen is new.")
    piped = run("summarize", tmp_path, "-q", "revenue", "-s", 3).stdout
    assert sorted(piped.splitlines()) == [f"[{n}.txt] Our revenue {told[n]}." for n in told]
    for options in (["-f", "markdown"], ["-f", "html"], ["-f", "json"], ["--explain"]):
        shown = run("summarize", tmp_path, "-q", "revenue", *options).stdout
        assert "[birch.txt]" in shown.replace("\\", "")


QUIET = """
import sys
def tell(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print(event)
sys.addaudithook(tell)
from summarizer import Summarizer
print(Summarizer.load(sys.argv[1]).summarize("The ferry sailed at noon.", "ferry").text)
"""


@pytest.mark.parametrize("name", ["default", "semantic", "mc-svm", "fuentes2007"])
def test_no_model_writes_or_connects(name, semantic, fuentes, tmp_path):
    environment = {key: value for key, value in os.environ.items() if key.startswith("SUMMARIZER")}
    del environment["SUMMARIZER_CACHE"]
    environment |= {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path),
        "TMPDIR": str(tmp_path),
        "NLTK_DATA": str(Path.home() / "nltk_data"),
        "HF_HUB_CACHE": pytest.importorskip("huggingface_hub.constants").HF_HUB_CACHE,
    }
    command = [sys.executable, "-c", QUIET, name]
    done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("The ferry sailed at noon.\n", "")
    assert not list(tmp_path.rglob("*"))


def test_a_default_comes_with_the_setting_that_it_is_of(model):
    manual = (
        "# gate_delay\n\nSets the wait before the gate shuts. The default is 30 seconds.\n\n"
        "# lamp_delay\n\nSets the wait before the lamp dims. The default is five minutes."
    )
    lines = model.summarize(manual, "default delay", fill=True).text.splitlines()
    for figure, setting in (("30 seconds", "[gate_delay]"), ("five minutes", "[lamp_delay]")):
        assert [line.split()[0] for line in lines if figure in line] == [setting]


@pytest.mark.parametrize(
    ("other", "is_shown"),
    [
        ("The harbour board closed the north pier for 12 days.", True),
        ("The harbour board opened the north pier for 9 days.", True),
        ("The harbour board has not closed the north pier for 9 days.", True),
        ("On Monday, officials said, the harbour board closed the north pier for 9 days.", False),
    ],
)
def test_an_account_shows_a_clash_but_not_a_rewording(other, is_shown):
    documents = [
        Document("The harbour board closed the north pier for 9 days.", "a"),
        Document(other, "b"),
    ]
    summary = Summarizer.load("mc-svm").summarize(documents, "Describe the north pier.")
    assert ("[a]" in summary.text and "[b]" in summary.text) == is_shown
