"""Files that LibreOffice and pandoc saved, from the text in benchmarks/office_samples.py."""

import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from conftest import ROOT
from openpyxl.chart import BarChart, Reference

from summarizer import Index, SummarizerError, read_documents, split_sentences

SAVED = ROOT / "tests" / "saved_files"
REPORTS = ["report.odt", "report.rtf", "report.doc"]
TALKS = ["talk.pptx", "talk.ppt", "talk.odp"]
SURVEYS = ["survey.xlsx", "survey.xls", "survey.ods"]
JUNE = "The second boat starts running in June."


def saved(name):
    # A small presentation in the old format is half a megabyte of padding.
    packed = SAVED / f"{name}.gz"
    return gzip.decompress(packed.read_bytes()) if packed.exists() else (SAVED / name).read_bytes()


def changed(name, part, change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(saved(name))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        parts = {each: old.read(each) for each in old.namelist()}
        for each, data in (parts | {part: change(parts.get(part))}).items():
            new.writestr(each, data)
    return file.getvalue()


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(name, data=None, **options):
        (tmp_path / name).write_bytes(saved(name) if data is None else data)
        return read_documents(name, **options)

    return read


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_has_its_blocks_and_nothing_hidden(read, name):
    (document,) = read(name)
    assert [(s.kind, s.text) for s in split_sentences(document)] == [
        ("paragraph", JUNE),
        ("paragraph", "The café stays open."),
        ("list_item", "Buy a ticket."),
        ("list_item", "Board at the quay."),
        ("table_row", "Ticket | Price"),
        ("table_row", "Adult | 4.50"),
        ("table_row", "Child | 2.00"),
        ("note", "It was built in Leith."),
    ]
    assert document.title == "The Boats"
    assert "secret" not in document.text


@pytest.mark.parametrize("name", TALKS)
def test_slides_keep_their_numbers_past_hidden_and_blank_ones(read, name):
    (document,) = read(name)
    slides = {s.text: s.place.slide for s in split_sentences(document)}
    assert slides[JUNE] == slides["It was built in Leith."] == 1
    assert slides["Fares stay the same until the autumn."] == slides["Adult | 4.50"] == 4
    assert "secret" not in document.text


def test_a_hidden_shape_stays_out(read):
    def hide(xml):
        return xml.replace(b"<p:cNvPr ", b'<p:cNvPr hidden="1" ').replace(b' hidden="1"', b"", 1)

    (document,) = read("talk.pptx", changed("talk.pptx", "ppt/slides/slide1.xml", hide))
    assert JUNE not in document.text
    assert "Leith" in document.text


@pytest.mark.parametrize("name", SURVEYS)
def test_a_workbook_has_true_rows_and_shown_values(read, name):
    late, coffee, takings = read(name)
    assert (late.id, late.text) == (
        f"{name}#Reviews!4",
        "The boat left late and nobody told us why.",
    )
    assert late.metadata == {"Day": "2024-03-04", "Score": "12.5%", "path": name}
    assert (coffee.date, coffee.blocks[0].place.row) == ("2024-03-05", 6)
    assert [(s.place.sheet, s.place.row, s.text) for s in split_sentences(takings)] == [
        ("Takings", 2, "Route | Takings | Growth"),
        ("Takings", 3, "North | $1,234.50 | 7.0%"),
        ("Takings", 5, "South | $980.00 | -2.0%"),
    ]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0%", "13%"),
        (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)"),
        (-1234.5, "[$€-407]#,##0.0#", "-€1,234.5"),
        (0, '_(* #,##0_);_(* (#,##0);_(* "-"??_);_(@_)', "-"),
        (2_500_000, '0.0,," m"', "2.5 m"),
        (501, "00000", "00501"),
        (7, '0"%"', "7%"),
        (1.5, "# ?/?", "1.5"),
    ],
)
def test_a_number_is_as_its_format_shows_it(read, value, code, text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.cell(1, 1, value).number_format = code
    book.save(file)
    assert read("a.xlsx", file.getvalue())[0].text == text


def test_a_sheet_without_the_named_column_is_reported(read):
    notices = []
    assert len(read("survey.xlsx", column="comment", on_skip=notices.append)) == 2
    assert "in the sheet Takings, there is no column 'comment'" in notices[0]


@pytest.mark.parametrize("name", ["drawn.xlsx", "drawn.xls", "drawn.ods"])
def test_a_text_box_on_a_sheet_that_shows_is_reported(read, name):
    notices = []
    assert len(read(name, on_skip=notices.append)) == 2
    assert notices == [f"{name}: the charts or text boxes of the sheet Boxed were not read."]


def test_a_chart_is_reported_on_a_sheet_and_as_one(read):
    book, file, notices = openpyxl.Workbook(), io.BytesIO(), []
    book.active.append(["North", 12])
    for sheet in (book.active, book.create_chartsheet("Trend")):
        chart = BarChart()
        chart.add_data(Reference(book.active, 2, 1))
        sheet.add_chart(chart)
    book.save(file)
    assert read("a.xlsx", file.getvalue(), on_skip=notices.append)[0].text == "North | 12"
    assert [notice.split()[-4] for notice in notices] == ["Sheet", "Trend"]


def test_a_book_has_chapters(read):
    (book,) = read("book.epub")
    assert (book.title, book.date) == ("The Ferry Book", "2024-05-06")
    assert [(s.text, s.place.chapter) for s in split_sentences(book)][:3] == [
        (JUNE, "The Boats"),
        ("It was built in Leith.", "The Boats"),
        ("Fares stay the same until the autumn.", "The Fares"),
    ]


@pytest.mark.parametrize(
    ("name", "query", "cited", "keys"),
    [
        ("talk.pptx", "fares autumn", "slide 4", {"slide": 4}),
        ("book.epub", "fares autumn", "chapter “The Fares”", {"chapter": "The Fares"}),
        ("survey.xlsx", "coffee", "sheet “Reviews”, row 6", {"sheet": "Reviews", "row": 6}),
    ],
)
def test_every_output_cites_the_place(read, run, name, query, cited, keys):
    read(name)
    Index("kept.index").add_paths(name)
    for path in (name, "kept.index"):
        ask = "summarize", path, "-q", query, "--sentences", 1
        for options in (["--explain"], ["-f", "markdown"], ["-f", "html"], ["--each", "-f", "csv"]):
            assert cited in run(*ask, *options).stdout
        assert keys.items() <= json.loads(run(*ask, "-f", "json").stdout)["sentences"][0].items()


@pytest.mark.parametrize("name", [*REPORTS, *TALKS, *SURVEYS, "book.epub"])
def test_the_content_tells_the_format(read, run, name):
    assert [d.text for d in read("unnamed", saved(name))] == [d.text for d in read(name)]
    assert "boat" in run("summarize", "-q", "boat", input=saved(name)).stdout


@pytest.mark.parametrize("name", ["report.odt", "report.doc", *TALKS, *SURVEYS, "book.epub"])
def test_a_damaged_file_is_named(read, name):
    with pytest.raises(SummarizerError, match=f"{name}: it is damaged"):
        read(name, saved(name)[:1500])


@pytest.mark.parametrize("name", ["report.odt", "talk.pptx", "survey.xlsx", "book.epub"])
def test_an_archive_that_unpacks_hugely_is_refused(read, name):
    with pytest.raises(SummarizerError, match=r"unpacks to .* over the limit"):
        read(name, changed(name, "padding.xml", lambda _: b" " * 30_000_000))


@pytest.mark.parametrize(
    ("name", "part", "xml"),
    [
        ("report.odt", "META-INF/manifest.xml", b"<manifest><encryption-data/></manifest>"),
        ("book.epub", "META-INF/encryption.xml", b'<a><b URI="EPUB/text/ch001.xhtml"/></a>'),
    ],
)
def test_an_encrypted_file_says_so(read, name, part, xml):
    with pytest.raises(SummarizerError, match=f"{name}: .*encrypted"):
        read(name, changed(name, part, lambda _: xml))


@pytest.mark.parametrize(
    "suffix", ["csv", "xlsx", "pptx", "rtf", "rst", "srt", "msg", "mbox", "png"]
)
def test_a_file_over_its_limit_is_refused(tmp_path, suffix):
    with (path := tmp_path / f"large.{suffix}").open("wb") as file:
        file.truncate(500_000_001 if suffix == "mbox" else 200_000_001)
    with pytest.raises(SummarizerError, match="over the limit"):
        read_documents(path)


def test_exports_under_old_suffixes_are_read(read):
    assert JUNE in read("a.doc", saved("report.rtf"))[0].text
    assert read("a.doc", f"<html><p>{JUNE}</p>".encode())[0].text == JUNE
    assert read("a.xls", f"Id\tComment\n7\t{JUNE}\n".encode())[0].text == JUNE
