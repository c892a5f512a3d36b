"""What is read of a Markdown file, and as what."""

import pytest

from summarizer import SummarizerWarning, read_documents, split_sentences


@pytest.fixture
def read(tmp_path):
    def read(source):
        (tmp_path / "a.md").write_bytes(source.encode())
        return read_documents(tmp_path / "a.md")[0]

    return read


def sentences(document):
    return [sentence.text for sentence in split_sentences(document)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_blocks_and_their_lines(read, line_end):
    source = """---
title: "The bridge"
date: 2021-03-04
---
[Home](/) | [About](/about)

Delays
------

The *steel* came [late](https://example.com)[^1] and
`rusty` &amp; bent.<!-- check --> See [the log] [log]. ![A crane](crane.png)

```python
print("[^1] {% raw %}")
```

3. Tolls start in May.
   - Not for ~~cars~~ bikes

> The mayor was pleased.

| Year | Note |
|---|---|
| 2020 | Floods closed the site. |

[^1]: By a week.
[log]: https://example.com/log
"""
    document = read(source.replace("\n", line_end))
    assert (document.title, document.date) == ("The bridge", "2021-03-04")
    assert [(b.kind, b.place.line, document.text[b.start : b.end]) for b in document.blocks] == [
        ("heading", 7, "Delays"),
        ("paragraph", 10, "The steel came late and\nrusty & bent. See the log."),
        ("code", 14, 'print("[^1] {% raw %}")'),
        ("list_item", 17, "Tolls start in May."),
        ("list_item", 18, "Not for bikes"),
        ("paragraph", 20, "The mayor was pleased."),
        ("table_row", 22, "Year | Note"),
        ("table_row", 24, "2020 | Floods closed the site."),
        ("note", 26, "By a week."),
    ]
    assert [(b.marker, b.level) for b in document.blocks[3:5]] == [("3.", 1), ("-", 2)]
    assert [sentence.place.line for sentence in split_sentences(document)[:2]] == [10, 11]


@pytest.mark.parametrize(
    "source", ["---\n\nNote: it rained.\n\n---\n", "---\nNote: it rained.\n\nAll day.\n\n---\n"]
)
def test_prose_between_rules_is_no_front_matter(read, source):
    assert sentences(read(source))[0] == "Note: it rained."


@pytest.mark.parametrize(
    ("box", "label"),
    [
        ("!!! warning\n    Ice forms.", "Warning"),
        ('???+ warning "Winter"\n\n    Ice forms.', "Warning: Winter"),
        ('=== "North"\n\n    Ice forms.', "North"),
        ("> [!WARNING]\n> Ice forms.", "Warning"),
        (":::warning\nIce forms.\n:::", "Warning"),
        ("::: {.warning}\nIce forms.\n:::", "Warning"),
        ('{% hint style="warning" %}\nIce forms.\n{% endhint %}', "Warning"),
    ],
)
def test_a_box_keeps_its_label(read, box, label):
    document = read(f"Go slowly.\n\n{box}\n\nStop.")
    assert sentences(document) == ["Go slowly.", f"{label}: Ice forms.", "Stop."]


@pytest.mark.parametrize(
    "sentence",
    [
        "Put a <script> tag last.",
        "<title> names the page.",
        "<style> sets the colours.",
        "Send it to <your name> today.",
        "Write to {{ site.owner }} or {% data names.help %} today.",
    ],
)
def test_tags_that_stand_for_words_stay(read, sentence):
    assert sentences(read(f"{sentence}\n\nStop.")) == [sentence, "Stop."]


def test_template_tags_on_their_own_lines_are_left_out(read):
    source = "{% if a %}\nGo.\n{% endif %}\n\n{% comment %}\nRun.\n{% endcomment %}\n\nStop."
    assert sentences(read(source)) == ["Go.", "Stop."]


def test_inline_code_is_kept_whole(read):
    assert sentences(read("Type `[^a]. B` to go.")) == ["Type [^a]. B to go."]


def test_an_unclosed_comment_takes_nothing_with_it(read):
    assert sentences(read("<!-- to do\n\nStop."))[-1] == "Stop."


def test_a_definition_stays_with_its_term(read):
    assert sentences(read("Span\n: The gap between piers.")) == ["Span: The gap between piers."]


def test_lines_that_are_fields(read):
    document = read("**Town:** Leeds\n**Days:** 5\n\n**Plan**\nWe build.")
    kinds = [block.kind for block in document.blocks]
    assert kinds == ["form_field", "form_field", "heading", "paragraph"]


def test_contents_are_left_out_and_other_links_stay(read):
    assert sentences(read("- [Aims](#aims)\n- [Road rules](rules.md)")) == ["Road rules"]


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("# Bridge\n\n## Aims", "Bridge"),
        ("# Aims\n\n# Costs", None),
        ("## Aims\n\n# Costs", None),
        ("---\ntitle: >-\n  The old\n  bridge\n---\n# Aims", "The old bridge"),
    ],
)
def test_titles(read, source, title):
    assert read(source).title == title


def test_nesting_too_deep_to_read_is_reported(read):
    with pytest.warns(SummarizerWarning, match="nested too deeply"):
        document = read(f"Go.\n\n{'>' * 600} Deep.\n\nStop.")
    assert sentences(document) == ["Go.", "Stop."]
    assert [notice.code for notice in document.notices] == ["unread_text"]
