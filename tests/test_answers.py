"""Finding the answer: first, briefly, in the right document, or saying that there is none."""

import json

import pytest
from conftest import ROOT

from summarizer import (
    Document,
    Example,
    Index,
    Summarizer,
    SummarizerError,
    read_documents,
    read_examples,
    split_sentences,
)
from summarizer.evaluation import evaluate

REPORT = """# {name} quarterly report

## Results

Our revenue was ${revenue} million. We opened {shops} shops in the quarter. Demand for our \
products depends on the weather, and revenue may fall if it turns.

| Region | Staff |
|---|---|
| Highlands | {staff} |
| Coast | 7{staff} |

## Legal matters

We are party to lawsuits from time to time. The harbour board claims ${claim} million from us in \
unpaid dues. We dispute the claim.
"""
FIGURES = {
    "ALD-2031-Q1.md": ("Alder Boats", 41, 2, 110, 3.1),
    "ALD-2031-Q2.md": ("Alder Boats", 47, 5, 120, 3.4),
    "BIR-2031-Q1.md": ("Birch Rope", 12, 9, 310, 8.6),
    "BIR-2031-Q2.md": ("Birch Rope", 15, 8, 320, 8.8),
}
FILINGS = [
    Document(
        REPORT.format(
            **dict(zip(("name", "revenue", "shops", "staff", "claim"), row, strict=True))
        ),
        file,
    )
    for file, row in FIGURES.items()
]
BRIEFING = """GOVERNOR. Good afternoon. Today the Council decided to hold the rate at four \
percent. Prices are rising more slowly than they were. We will watch wages closely.

FIRST REPORTER. Thank you, Governor. Many people fret about house prices. Are you worried about \
house prices?

GOVERNOR. House prices do concern me, since they have doubled in six years. We have asked the \
banks to lend with more care.

SECOND REPORTER. Thanks, Governor. When will the new coins come?

GOVERNOR. They reach the shops in October. The mint has struck nine million of them.
"""


@pytest.fixture(params=["model", "semantic"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("How much does the harbour board claim from Birch in Q1?", "$8.6 million"),
        ("What was Alder's revenue in the second quarter?", "$47 million"),
        ("How many shops did Birch open in its latest quarter?", "8 shops"),
        ("alder q1 staff in the highlands", "Highlands | 110"),
    ],
)
def test_names_and_dates_choose_the_document(either, query, answer):
    summary = either.summarize(FILINGS, query)
    assert answer in next(s.text for s in summary.sentences if "Region" not in s.text)
    assert summary.answers_query
    assert len(summary.text.split()) < 100


def test_each_part_of_a_question_is_answered(either):
    query = "What was Alder's revenue in Q2, and how much does the harbour board claim?"
    text = either.summarize(FILINGS, query, 40).text
    assert "$47 million" in text
    assert "$3.4 million" in text


def test_the_answer_is_the_speakers_and_not_the_question(either):
    first = either.summarize(BRIEFING, "Is the Governor worried about house prices?").sentences[0]
    assert (first.speaker, first.text[:26]) == ("GOVERNOR", "House prices do concern me")


def test_a_reply_is_found_by_the_question_before_it(either):
    assert "October" in either.summarize(BRIEFING, "When will the new coins come?", 40).text


def test_a_broad_query_fills_the_budget_and_a_pointed_one_stops(either, reports):
    broad = either.summarize(reports, "Describe the building of the bridge and its troubles.", 150)
    pointed = either.summarize(reports, "How many pairs of terns were counted?", 150)
    assert len(broad.text.split()) > 120
    assert len(pointed.text.split()) < 60


def test_no_answer_names_the_missing_word_and_is_short(either):
    summary = either.summarize(FILINGS, "How much parental leave does Alder give?")
    assert (summary.answers_query, summary.missing_words[0]) == (False, "parental")
    assert 'No document mentions "parental"' in summary.notices[-1]
    assert len({(s.document_id, s.end) for s in summary.sentences if s.kind != "table_row"}) <= 3
    assert summary.confidence < 0.3 < either.summarize(FILINGS, "Alder's revenue in Q1").confidence
    assert summary.to_dict()["missing_words"] == list(summary.missing_words)


def test_a_word_of_a_heading_or_a_file_name_is_not_missing(model):
    assert model.summarize(FILINGS, "ALD legal disputes").missing_words == ()


def test_a_general_summary_leads_with_the_headline(model):
    assert (
        model.summarize(BRIEFING, words=40)
        .sentences[0]
        .text.startswith("Today the Council decided")
    )
    assert model.summarize(FILINGS[0], words=30).sentences[0].text == "Our revenue was $41 million."


@pytest.mark.parametrize("detail", ["", " My order number is {}."])
def test_what_many_tickets_repeat_reaches_the_summary(model, reports, detail):
    tickets = [f"The app crashes when I open the map.{detail.format(n)}" for n in range(200)]
    assert "The app crashes" in model.summarize([*reports, *tickets], words=40).text


def test_a_keyword_narrows_a_broad_subject(model):
    facts = [
        f"Blight {verb} {what} in {where} orchards."
        for verb, what in [("kills", "young pear trees"), ("spreads", "through wet leaves")]
        for where in ("northern", "coastal", "upland", "old", "crowded", "sheltered")
    ]
    tests = ["Diagnosis of blight needs a sample of bark.", "A lens helps in blight diagnosis."]
    text = model.summarize(
        [" ".join(facts[n::3] + tests[n : n + 1]) for n in range(3)], "blight diagnosis", 16
    ).text
    assert all(sentence in text for sentence in tests)


def test_examples_may_give_only_answers(tmp_path):
    """This user's word for money owed is one that no shipped model could guess."""
    lines = [
        {
            "query": "What is outstanding?",
            "documents": [
                f"The outstanding crew won prize {n}. Boats rest in winter. "
                f"We carry a tally of {n} pounds. Nets dry fast."
            ],
            "answers": [f"tally of {n} pounds"],
            "words": 8,
        }
        for n in range(30)
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    examples = read_examples(tmp_path / "a.jsonl")
    fitted = Summarizer(folds=0).fit(examples[:20])
    result = evaluate(examples[20:], {"fitted": fitted, "shipped": Summarizer.load()})
    assert result.mean("fitted", "found") == 1 > result.mean("shipped", "found")


def test_evaluate_reports_answers_and_flags_beside_bm25(model):
    examples = [
        Example(FILINGS, "Alder's revenue in Q1", answers=["$41 MILLION", "nothing"]),
        Example(
            FILINGS, "Alder's revenue in Q1", answers=["41 million", "nothing"], needs_all=True
        ),
        Example(
            BRIEFING,
            "How many coins has the mint struck?",
            marked=["The mint has struck nine million of those."],
        ),
        Example(FILINGS, "Who won the chess final?", answerable=False),
    ]
    result = evaluate(examples, model)
    assert result.scores["model"]["found"][:3].tolist() == [1, 0, 1]
    assert (result.mean("model", "flagged"), result.mean("model", "trusted")) == (1, 1)
    assert result.scores["bm25"]["found"][2] == 1
    assert "flagged" in str(result)


def test_a_bad_answerable_is_named(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"documents": ["Text."], "answerable": "no"}')
    with pytest.raises(SummarizerError, match='"answerable" must be true or false'):
        read_examples(tmp_path / "a.jsonl")


def test_fill_goes_on_after_the_answer(model, reports, run):
    query = "How many pairs of terns were counted?"
    brief, full = (model.summarize(reports, query, 150, fill=fill).text for fill in (False, True))
    assert full.startswith(brief.partition(".")[0])
    assert len(full.split()) > len(brief.split()) + 20
    assert (
        run("summarize", ROOT / "examples/reports", "-q", query, "-w150", "--fill").stdout.strip()
        == full
    )


@pytest.mark.parametrize("fill", [False, True])
@pytest.mark.parametrize(
    "query", ["What is the north pump?", "north pump repairs", "Can the north pump be repaired?"]
)
def test_a_pronoun_never_follows_a_stranger(model, query, fill):
    notes = [
        "The north pump is a diesel unit that drains the lower field. It runs only at night."
        " The pump was bought in 1998.",
        "The north pump can be repaired by changing its seal. A repair of the seal takes a day."
        " The sluice gate is made of oak.",
        "Repairs to the north pump are paid for by the drainage board. The board meets in May.",
    ]
    text = model.summarize(notes, query, 80, fill=fill).text
    assert "lower field. It runs" in text or not (fill or "It runs" in text)


def test_a_clause_comes_without_the_contracts_preamble(either):
    contract = (
        "In consideration of " + "the promises made here and " * 8 + "other good things, "
        "the parties agree as follows:\n\n"
        "1. The Tenant shall pay the rent on the first day of each month.\n"
        "2. The Landlord shall repair the roof within ten days.\n"
    )
    assert "repair the roof" in either.summarize(contract, "Who repairs the roof?", 20).text


@pytest.mark.parametrize(
    "lead", ["The Tenant agrees to refrain from the following:", "The Tenant agrees as follows:"]
)
def test_an_item_that_is_no_sentence_keeps_its_preamble(model, lead):
    text = f"{lead}\n\n1. To keep bees on the roof of the house.\n2. To paint the front door.\n"
    assert model.summarize(text, "bees on the roof", 30).text.startswith(lead)


def test_an_answer_that_ends_in_a_colon_comes_with_what_follows(either):
    text = (
        "The harbour opens at six. Boats pay by their length.\n\n"
        "A skipper may land a catch at night at the east quay on one condition only:\n\n"
        "The harbour master must be told by radio first.\n\nThe café shuts in winter."
    )
    summary = either.summarize(text, "May a skipper land a catch at night?", 30).text
    assert summary.startswith("A skipper may land")
    assert "told by radio" in summary


def test_a_footnote_can_be_the_answer_and_a_citation_cannot(either, tmp_path):
    (tmp_path / "fees.md").write_text(
        "# Fees\n\nA berth costs twelve pounds a night.[^1] Showers are free.[^2]\n\n"
        "[^1]: Prices exclude the tax on moorings, which is four percent.\n\n"
        "[^2]: Reed, A. (2020). Showers and tax. Harbour Press.\n"
    )
    documents = read_documents(tmp_path / "fees.md")
    first = either.summarize(documents, "How much is the tax on moorings?").sentences[0]
    assert (first.kind, first.text[:14]) == ("note", "Prices exclude")
    assert not any("Harbour Press" in span.text for span in split_sentences(documents[0]))


def test_a_headline_does_not_bring_the_end_of_the_section_before(model):
    paper = (
        "# Results\n\nTarred rope held forty kilograms. Bare rope held twenty kilograms.\n\n"
        "# Discussion\n\nThis study shows that tar doubles the life of rope. Tar is cheap."
    )
    assert model.summarize(paper, words=20).text.startswith("This study shows")


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("What is the difficulty?", "Existing coatings"),
        ("What solution is suggested?", "We propose"),
        ("What were the findings?", "Experiments"),
    ],
)
def test_an_aspect_is_found_without_its_word(either, query, answer):
    paper = (
        "Rope is used in every harbour. However, existing coatings are expensive and fail in cold "
        "water. We propose a coating of pine tar. It is put on with a brush. Experiments show "
        "that tarred rope outperforms bare rope."
    )
    assert either.summarize(paper, query, 14).text.startswith(answer)


def test_a_sentence_that_points_ahead_comes_with_its_command(either):
    guide = "Clay dries slowly.\n\nEmpty the kiln with the following.\n\n```\nkctl -x\n```"
    assert "kctl -x" in either.summarize(guide, "How do I empty the kiln?").text


def test_a_statement_before_a_second_lead_in_is_not_lost(model):
    guide = (
        "Clay dries slowly.\n\nThe usual practice is to report only serious cracks to the foreman "
        "of the yard:\n\nUsual setting:\n\n```\nreport = serious\n```"
    )
    summary = model.summarize(guide, "Which cracks are reported to the foreman?")
    assert "only serious cracks" in summary.text
    assert "report = serious" in summary.text


@pytest.mark.parametrize("word", ["harbuor", "harbur", "harbourr", "hatbour"])
def test_a_slip_of_typing_still_finds_the_word(model, tmp_path, word):
    answer = "The harbour opened in 1902."
    documents = [f"The {place} opened in 1950." for place in ("school", "station", "library")]
    index = Index(tmp_path / "town.index")
    index.add([Document(text, text) for text in [*documents, answer]])
    for collection in ([*documents, answer], index):
        summary = model.summarize(collection, f"When did the {word} open?")
        assert (summary.sentences[0].text, summary.missing_words) == (answer, (word,))
