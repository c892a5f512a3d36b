"""What is kept of Markdown, web pages, Word documents and e-mail."""

import datetime
import io
import zipfile
from email.message import EmailMessage

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from summarizer import SummarizerError, read_documents

FILLER = "The engineers spent the winter measuring each girder, and wrote down what they found."


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_documents(tmp_path / name)[0]

    return read


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_markdown(read, line_end):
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
print("This is not a sentence.")
```

1. Tolls start in May.

> The mayor was pleased.

| Year | Note |
|---|---|
| 2020 | Floods closed the site. |

[^1]: By a week.
[log]: https://example.com/log
"""
    document = read("a.md", source.replace("\n", line_end))
    assert (document.title, document.date) == ("The bridge", "2021-03-04")
    assert document.text.split("\n\n") == [
        "# Delays",
        "The steel came late and rusty & bent. See the log.",
        "- Tolls start in May.",
        "The mayor was pleased.",
        "Floods closed the site.",
    ]


def test_markdown_that_opens_with_a_rule_has_no_front_matter(read):
    assert read("a.md", "---\n\nNote: it rained.\n\n---\n").text == "Note: it rained."


def test_web_page(read):
    document = read(
        "a.html",
        f"""<html><head><title>The bridge opens | Post</title>
        <meta property="article:published_time" content="2021-03-04T10:00:00Z"></head><body>
        <nav><p>Read all of our stories about roads.</p></nav>
        <article><h1>The bridge opens</h1><p>{FILLER} {FILLER} {FILLER}</p>
        <p>It covers 40 m<sup>2</sup> of <code>land</code>.<sup><a href="#n">1</a></sup> Good.</p>
        <pre>print("This is not a sentence.")</pre>
        <ul><li>Tolls start in May.</li></ul>
        <table><tr><td>North span</td><td>12</td><td>Floods closed the site.</td></tr></table>
        </article><footer><p>Write to us about any of this.</p></footer></body></html>""",
    )
    assert (document.title, document.date) == ("The bridge opens", "2021-03-04")
    assert document.text.split("\n\n")[-3:] == [
        "It covers 40 m² of land. Good.",
        "- Tolls start in May.",
        "Floods closed the site.",
    ]
    assert "roads" not in document.text


def test_a_short_page_keeps_its_paragraphs_and_gets_no_guessed_date(read):
    document = read("a.html", "<h1>News</h1><p>It opened on 4 March 2021.</p><p>Tolls rose.</p>")
    assert document.text == "It opened on 4 March 2021.\n\nTolls rose."
    assert (document.title, document.date) == ("News", None)


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("windows-1251", "cp1251", "Мост открыли в мае."),
        ("iso-8859-1", "cp1252", "It’s “£5” to cross."),
        ("iso-8859-1", "utf-8", "It’s “£5” to cross."),
        ("utf-8", "utf-16", "It’s “£5” to cross."),
        ("no-such-thing", "cp1252", "It’s “£5” to cross."),
    ],
)
def test_web_page_encodings(read, declared, encoding, text):
    page = f'<html><head><meta charset="{declared}"></head><body><p>{text}</p></body></html>'
    assert read("a.html", page.encode(encoding)).text == text


def saved(file):
    buffer = io.BytesIO()
    file.save(buffer)
    return buffer.getvalue()


def repacked(data, change):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, change(content) if name == "word/document.xml" else content)
    return buffer.getvalue()


def test_word(read):
    file = docx.Document()
    file.core_properties.title = "The bridge"
    file.core_properties.created = datetime.datetime(2021, 3, 4)
    file.sections[0].header.paragraphs[0].text = "This is a draft."
    file.add_heading("Delays")
    paragraph = file.add_paragraph("The steel came ")
    for change in (
        "<w:del {}><w:r><w:delText>early</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>late.</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(" Hidden words.").font.hidden = True
    file.add_paragraph().add_run("total = add(spans)").font.name = "Consolas"
    cells = file.add_table(1, 3).rows[0].cells
    for cell, text in zip(cells, ["North span", "12", "Floods closed the site."], strict=True):
        cell.text = text
    file.add_paragraph("Costs by year.", style="Caption")
    file.add_paragraph("Tolls start in May.", style="List Bullet")

    document = read("a.docx", saved(file))
    assert (document.title, document.date) == ("The bridge", "2021-03-04")
    assert document.text.split("\n\n") == [
        "# Delays",
        "The steel came late.",
        "Floods closed the site.",
        "- Tolls start in May.",
    ]


def test_word_archive_that_unpacks_hugely_is_refused(read):
    data = repacked(saved(docx.Document()), lambda xml: xml + b" " * 25_000_000)
    with pytest.raises(SummarizerError, match="unpacks to"):
        read("a.docx", data)


def test_word_resolves_no_external_entities(read, tmp_path):
    (tmp_path / "other").write_text("Another file's words.")
    file = docx.Document()
    file.add_paragraph("Before. HERE")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other").as_uri()}">]><w:document'
    data = repacked(
        saved(file),
        lambda xml: xml.replace(b"<w:document", doctype.encode()).replace(b"HERE", b"&e;"),
    )
    assert read("a.docx", data).text == "Before."


def message(body, subject="Re: Café", subtype="plain", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.com", subject
    mail["Date"] = "Thu, 04 Mar 2021 23:30:00 -0800"
    mail.set_content(body, subtype=subtype, **options)
    return mail


OLD = "The old plan was to wait."
HEADERS = "From: B <b@example.com>\nSent: Monday\nTo: a@example.com\nSubject: Plan"


@pytest.mark.parametrize(
    "rest",
    [
        f"On Mon, 1 Mar 2021, B <b@example.com>\nwrote:\n\n> {OLD}",
        f"On Mon, 1 Mar 2021, B wrote:\n{OLD}",
        f"Am 01.03.2021 um 10:00 schrieb B:\n> {OLD}",
        f"-----Original Message-----\n{HEADERS}\n\n{OLD}",
        f"________________________________\n{HEADERS}\n\n{OLD}",
        "-- \nWe build bridges that last.",
        "Kind regards,\nA\nHead of the bridge works at the county council",
        "Sent from my phone",
        "This e-mail is confidential and intended only for the addressee.",
    ],
)
def test_mail_drops_replies_and_signatures(read, rest):
    document = read("a.eml", bytes(message(f"We start in May.\n\n{rest}\n")))
    assert (document.title, document.date) == ("Re: Café", "2021-03-04")
    assert document.text == "We start in May."


def test_mail_keeps_answers_between_quotations(read):
    body = "On 1 March, B wrote:\n> When?\nIn May.\n> Where?\nIn Leeds.\n"
    assert read("a.eml", bytes(message(body))).text == "In May.\n\nIn Leeds."


@pytest.mark.parametrize(
    ("subject", "body", "note"),
    [
        ("Plan", f"---------- Forwarded message ---------\n{HEADERS}\n\n{OLD}", []),
        ("Plan", f"-----Original Message-----\n{HEADERS}\n\n{OLD}", []),
        ("Plan", f"Begin forwarded message:\n\n> From: b@example.com\n>\n> {OLD}", []),
        (
            "FW: Plan",
            f"Please read.\n\n{HEADERS}\n\n{OLD}\n\n{HEADERS}\n\nOlder.",
            ["Please read."],
        ),
    ],
)
def test_mail_keeps_what_is_forwarded(read, subject, body, note):
    assert read("a.eml", bytes(message(body, subject))).text.split("\n\n") == [*note, OLD]


def test_mail_forwarded_as_an_attachment(read):
    mail = message("")
    mail.add_attachment(message(OLD))
    assert read("a.eml", bytes(mail)).text == OLD


@pytest.mark.parametrize(
    "rest",
    [
        f'<div>On 1 March, B wrote:</div><blockquote type="cite"><p>{OLD}</p></blockquote>',
        f"<hr><div><b>From:</b> B<br><b>Sent:</b> Monday<br><b>To:</b> A</div><p>{OLD}</p>",
        '<div class="gmail_signature">We build bridges that last.</div>',
    ],
)
def test_html_mail(read, rest):
    body = f"<style>p {{color: red}}</style><div>It’s <b>£5</b>.</div>{rest}"
    mail = message(body, subtype="html", charset="cp1252", cte="base64")
    assert read("a.eml", bytes(mail)).text == "It’s £5."


def test_flowed_mail_is_unwrapped(read):
    mail = message("We start in \nMay.\n", params={"format": "flowed"})
    assert read("a.eml", bytes(mail)).text == "We start in May."


def test_encrypted_mail_is_refused(read):
    with pytest.raises(SummarizerError, match="encrypted"):
        read("a.eml", "Subject: A\nContent-Type: application/pkcs7-mime\n\nAAAA")
