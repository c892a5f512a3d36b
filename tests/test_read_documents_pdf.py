"""What is kept of PDF files, which the tests set line by line."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from summarizer import SummarizerError, read_documents

FONTS = {"roman": "Helvetica", "bold": "Helvetica-Bold", "code": "Courier"}
OPENING = [
    "The county council met on Monday to hear why",
    "the new bridge was late, and was told that the",
]
ENDING = ["steel had been held up at the docks for a month", "by a strike."]
SENTENCE = " ".join(OPENING + ENDING)


def lines(texts, x=72, y=700, size=10, font="roman", direction="1 0 0 1"):
    shown = " T* ".join(f"({text}) Tj" for text in texts)
    return f"BT /{font} {size} Tf {1.2 * size} TL {direction} {x} {y} Tm {shown} ET\n"


def pdf(pages, trailer=""):
    fonts = "".join(
        f"/{name} <</Type /Font /Subtype /Type1 /BaseFont /{font}>>" for name, font in FONTS.items()
    )
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type /Catalog /Pages 2 0 R>>",
        f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>",
        "<</Title (The bridge) /CreationDate (D:20210304100000Z)>>",
    ]
    for content in pages:
        objects += [
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            f" /Resources <</Font <<{fonts}>>>>>>",
            f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        ]
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1} /Root 1 0 R /Info 3 0 R {trailer}>>"
    return f"{text}{table}{end}\nstartxref\n{len(text)}\n%%EOF".encode()


@pytest.fixture
def read(tmp_path):
    def read(*pages, trailer=""):
        (tmp_path / "a.pdf").write_bytes(pdf(pages, trailer))
        return read_documents(tmp_path / "a.pdf")[0]

    return read


def test_headings_pages_title_and_date(read):
    document = read(
        lines(["Delays"], y=720, font="bold") + lines(OPENING + ENDING), "", lines(["Tolls rose."])
    )
    assert (document.title, document.date) == ("The bridge", "2021-03-04")
    assert document.text == f"# Delays\n\n{SENTENCE}\n\n\f\fTolls rose.\f"


def test_a_sentence_runs_across_a_page_without_heads_and_numbers(read):
    def page(number, body):
        return lines(["County report"], y=760) + body + lines([str(number)], x=300, y=40)

    document = read(page(1, lines(OPENING, y=130)), page(2, lines(ENDING)))
    assert document.text == f"{' '.join(OPENING)}\f{' '.join(ENDING)}\f"


@pytest.mark.parametrize(
    "interruption",
    [
        lines(["1 The minutes of that meeting are not public."], y=100, size=8),
        lines(["Received by the archive on Monday."], x=30, y=300, direction="0 1 -1 0"),
        lines(["for span in bridge:", "print it."], y=300, font="code"),
        lines(["Figure 1: The bridge from the north bank."], y=300),
        lines(["north bank", "tide"], y=300, size=6),
        lines(["North 12 1,400", "South 15 2,100"], y=300),
        lines(["North span", "South span"], y=300) + lines(["late", "on time"], x=200, y=300),
    ],
    ids=["footnote", "stamp", "code", "caption", "labels", "figures", "cells"],
)
def test_a_sentence_runs_across_columns_and_what_interrupts_it(read, interruption):
    assert read(lines(OPENING, y=400) + interruption + lines(ENDING, x=330)).text == f"{SENTENCE}\f"


def test_columns_drawn_row_by_row(read):
    left = [*OPENING, *ENDING]
    right = ["Nobody at the meeting could say when the first", "cars would cross."]
    rows = [lines([text], y=700 - 12 * n) for n, text in enumerate(left)]
    for n, text in enumerate(right):
        rows[n] += lines([text], x=330, y=700 - 12 * n)
    assert read("".join(rows)).text == f"{SENTENCE}\n\n{' '.join(right)}\f"


def test_footnote_marks_go_and_powers_stay(read):
    def raised(text):
        return f"/roman 6 Tf 4 Ts ({text}) Tj /roman 10 Tf 0 Ts"

    page = (
        f"BT /roman 10 Tf 72 600 Td (It covers 40 m) Tj {raised(2)} ( of land.) Tj {raised(1)} ET"
    )
    assert read(page).text == "It covers 40 m² of land.\f"


def test_a_hyphen_at_a_line_end_is_left_for_the_splitter(read):
    assert (
        read(lines(["The fields needed irri-", "gation."])).text
        == "The fields needed irri-\ngation.\f"
    )


def test_a_scan_is_refused(read):
    with pytest.raises(SummarizerError, match=r"no text.*OCR"):
        read("0 0 100 100 re f")


def test_an_encrypted_file_is_refused(read):
    key = "<" + "ab" * 32 + ">"
    with pytest.raises(SummarizerError, match="encrypted"):
        read("", trailer=f"/Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O {key} /U {key}>>")


def test_threads_may_read_at_once(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf([lines(OPENING + ENDING, y=500)] * 5))
    with ThreadPoolExecutor(4) as pool:
        texts = {found[0].text for found in pool.map(read_documents, [tmp_path] * 20)}
    assert [text.count(SENTENCE) for text in texts] == [5]
