"""What is read of Word documents."""

import datetime
import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from summarizer import SummarizerError, read_documents


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_documents(tmp_path / name)[0]

    return read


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
