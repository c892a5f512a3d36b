"""Documents keep their structure, and sentences know where they stand."""

from dataclasses import replace

import pytest

from summarizer import Document, read_documents, split_sentences

GUIDE = """# Ferry

## Fares

Fares rose in May.

| Ticket | Price |
|---|---|
| Adult | £4 |

## Boarding

1. Show your ticket.
   - Season tickets too.

```
board --car
```
"""
SHAPE = [
    ("paragraph", "Fares rose in May.", ("Ferry", "Fares")),
    ("table_row", "Ticket | Price", ("Ferry", "Fares")),
    ("table_row", "Adult | £4", ("Ferry", "Fares")),
    ("list_item", "Show your ticket.", ("Ferry", "Boarding")),
    ("list_item", "Season tickets too.", ("Ferry", "Boarding")),
    ("code", "board --car", ("Ferry", "Boarding")),
]


@pytest.mark.parametrize("name", ["guide.md", "guide.txt"])
def test_sentences_have_kinds_headings_and_places(model, tmp_path, name):
    (tmp_path / name).write_text(GUIDE, "utf-8")
    (document,) = read_documents(tmp_path / name)
    assert [block.level for block in document.blocks if block.level] == [1, 2, 2, 1, 2]
    ranked = sorted(model.rank(document), key=lambda sentence: sentence.start)
    assert [(s.kind, s.text, s.headings) for s in ranked] == SHAPE
    assert [ranked[n].place.line for n in (0, 1, 3, 4)] == [5, 7, 13, 14]
    assert ranked[2].to_dict().items() >= {"kind": "table_row", "row": 2}.items()


def test_a_wrapped_sentence_has_the_line_and_page_on_which_it_starts():
    spans = split_sentences("The tide came in and\nwent out. Gulls fed.\n\fCrabs hid.")
    assert [(s.page, s.place.line) for s in spans] == [(1, 1), (1, 2), (2, 3)]


@pytest.mark.parametrize("line", [">50% of lambs thrived", "# of pens doubled"])
def test_a_sign_is_no_markup(tmp_path, line):
    (tmp_path / "a.html").write_text(f"<p>{line.replace('>', '&gt;')}</p><p>The vet left.</p>")
    for document in (*read_documents(tmp_path / "a.html"), Document(f"{line}\n\nThe vet left.")):
        found = [(s.text, s.headings) for s in split_sentences(document)]
        assert found == [(line, ()), ("The vet left.", ())]


@pytest.mark.parametrize("notice", ["We use cookies here.", "Accept all cookies"])
def test_a_removed_notice_heads_nothing(model, notice):
    text = f"Dam news\n\n{notice}\n\nThe dam opened in May after a long and costly delay."
    assert [sentence.headings for sentence in model.rank(text)] == [("Dam news",)]


def test_a_policy_on_cookies_keeps_its_sentences():
    text = " ".join(f"We use cookies for purpose {n}." for n in range(20))
    assert len(split_sentences(text)) == 20


def test_a_term_heads_only_its_definition(tmp_path):
    definition = f"<dl><dt>Hitch</dt><dd><p>{'It holds a post. ' * 9}</p></dd></dl>"
    (tmp_path / "a.html").write_text(f"<h1>Knots</h1>{definition}<p>Ends fray.</p>")
    spans = split_sentences(read_documents(tmp_path / "a.html")[0])
    assert (spans[0].headings, spans[-1].headings) == (("Knots", "Hitch"), ("Knots",))


def test_new_text_gets_new_blocks(tmp_path):
    (tmp_path / "guide.md").write_text(GUIDE, "utf-8")
    document = replace(read_documents(tmp_path / "guide.md")[0], text="All new.")
    assert [span.text for span in split_sentences(document)] == ["All new."]


def test_fields_of_a_form_have_no_speakers():
    form = "\n".join(f"Port: {port}\nBerth: {n}" for n, port in enumerate(["Oban", "Wick", "Ayr"]))
    assert {(s.kind, s.speaker) for s in split_sentences(form)} == {("form_field", None)}


def test_prose_under_a_heading_named_sources_is_kept():
    text = "Sources\n\nPipes laid before 1970 leak lead. Old paint sheds it, as in 1998."
    assert len(split_sentences(text)) == 2


def test_references_need_no_heading():
    entries = "\n".join(f"{n}. Lund, K. (200{n}). On bees. Oslo Press." for n in range(1, 4))
    assert [s.text for s in split_sentences(f"Bees dance.\n\n{entries}")] == ["Bees dance."]


def candidates(text):
    return [(span.kind, span.text) for span in split_sentences(text)]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_indented_block_after_a_colon_is_code(gap):
    text = f"Default setting:{gap}    ferry.conf:\n        decks = upper, lower\n\nThen restart."
    assert candidates(text) == [
        ("paragraph", "Default setting:"),
        ("code", "ferry.conf:\n    decks = upper, lower"),
        ("paragraph", "Then restart."),
    ]


def test_an_indented_command_is_no_heading():
    assert ("code", "# ferry reload") in candidates("Restart it.\n\n    # ferry reload\n\nWait.")


def test_indented_prose_and_figures_are_no_code():
    text = "The log says:\n\n    Fog came. We waited.\n\nFares were:\n\n    Oct  4.5  4.7\n"
    assert [kind for kind, _ in candidates(text) if kind != "paragraph"] == []


def test_a_setting_stays_with_its_meaning():
    text = "Two limits apply.\n\n" + "".join(
        f"  {name}_limit (default: 50)\n      The most {name}s on board.\n"
        for name in ("car", "van")
    )
    assert [text for _, text in candidates(text)[1:]] == [
        "car_limit (default: 50) The most cars on board.",
        "van_limit (default: 50) The most vans on board.",
    ]


@pytest.mark.parametrize(
    "records",
    [
        [f"P{n}:St. Anne Quay:North" for n in range(6)],
        [f"Pier {letter};Ann Lee;Open" for letter in "ABCDEF"],
        [f"Isle of {letter}ay" for letter in "BCDFGHJKLMNPQRSTVWXYZ"],
    ],
)
def test_a_run_of_like_lines_is_a_list(records):
    assert candidates("\n".join(records)) == [("list_item", record) for record in records]


@pytest.mark.parametrize(
    "lines",
    [
        ["For closing our Ports without our Consent:", "For raising Tolls on every road:"],
        ["DO NOT SWIM HERE"],
    ],
)
def test_a_clause_or_a_warning_is_no_heading(lines):
    paragraphs = ["We object.", *lines, "The tide is strong."]
    assert [text for _, text in candidates("\n\n".join(paragraphs))] == paragraphs


def test_indents_do_not_cut_a_long_sentence():
    text = "          the ferry that leaves the north quay at dawn and\n" * 7 + "          returns."
    assert len(candidates(text)) == 1


def test_overstruck_letters_are_read_once():
    def bold(text):
        return "".join(c if c == " " else f"{c}\b{c}" for c in text)

    text = f"{bold('Night Fares')}\n\nPay {bold('in cash.')} Keep the _\bs_\bt_\bu_\bb."
    spans = split_sentences(text)
    assert [span.text for span in spans] == ["Pay in cash.", "Keep the stub."]
    assert spans[0].headings == ("Night Fares",)
    assert text[spans[0].start : spans[0].end] == f"Pay {bold('in cash.')}"


def test_a_wrapped_bracket_is_no_list_mark():
    text = "* Use the north quay (the default at a tide of\n  2) when the wind is strong.\n* Wait."
    assert candidates(text)[0][1].endswith("(the default at a tide of 2) when the wind is strong.")
