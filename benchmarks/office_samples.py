"""Has LibreOffice and pandoc save a report, a workbook and a talk in each of their formats.

    python -m benchmarks.office_samples tests/saved_files

Whatever a sample hides holds the word "secret".
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

_PREFIXES = {
    "office": "office", "style": "style", "text": "text", "table": "table", "draw": "drawing",
    "number": "datastyle", "presentation": "presentation", "fo": "xsl-fo-compatible",
    "svg": "svg-compatible",
}  # fmt: skip
_STYLES = """
<style:style style:name="unseen" style:family="text">
 <style:text-properties text:display="none"/></style:style>
<style:style style:name="struck" style:family="text">
 <style:text-properties style:text-line-through-style="solid"/></style:style>
<text:list-style style:name="steps">
 <text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
</text:list-style>
<style:style style:name="off" style:family="table">
 <style:table-properties table:display="false"/></style:style>
<style:style style:name="skipped" style:family="drawing-page">
 <style:drawing-page-properties presentation:visibility="hidden"/></style:style>
<style:style style:name="pr" style:family="presentation"/>
<number:date-style style:name="N1"><number:day number:style="long"/><number:text>/</number:text>
 <number:month number:style="long"/><number:text>/</number:text><number:year number:style="long"/>
</number:date-style>
<number:percentage-style style:name="N2">
 <number:number number:decimal-places="1" number:min-integer-digits="1"/>
 <number:text>%</number:text></number:percentage-style>
<number:number-style style:name="N3"><number:text>$</number:text>
 <number:number number:decimal-places="2" number:min-integer-digits="1" number:grouping="true"/>
</number:number-style>
<style:style style:name="date" style:family="table-cell" style:data-style-name="N1"/>
<style:style style:name="percentage" style:family="table-cell" style:data-style-name="N2"/>
<style:style style:name="float" style:family="table-cell" style:data-style-name="N3"/>
"""
_COMMENT = "<office:annotation><text:p>A secret comment.</text:p></office:annotation>"
_BOOK = """---
title: The Ferry Book
date: 2024-05-06
lang: en
---

# The Boats

The second boat starts running in June.[^1]

[^1]: It was built in Leith.

# The Fares

Fares stay the same until the autumn.

- Children travel free on Sundays.

"""


def sentence(number: int) -> str:
    """A line of filler."""
    return f"Crossing {number} left the north quay late, and the crew logged a heavy swell."


def _flat(kind: str, body: str) -> str:
    names = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in _PREFIXES.items()
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {names} office:version="1.3" '
        f'office:mimetype="application/vnd.oasis.opendocument.{kind}"><office:styles>'
        '<style:style style:name="Heading_20_1" style:display-name="Heading 1" '
        'style:family="paragraph" style:default-outline-level="1"/></office:styles>'
        f"<office:automatic-styles>{_STYLES}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>"
    )


def _row(*cells: str | tuple[str, str], attributes: str = "") -> str:
    def written(cell: str | tuple[str, str]) -> str:
        if isinstance(cell, str):
            text = cell if cell.startswith("<") else cell and f"<text:p>{cell}</text:p>"
            return f"<table:table-cell>{text}</table:table-cell>"
        kind, value = cell
        return (
            f'<table:table-cell table:style-name="{kind}" office:value-type="{kind}" '
            f'office:{"date-" * (kind == "date")}value="{value}"/>'
        )

    return f"<table:table-row {attributes}>{''.join(map(written, cells))}</table:table-row>"


def _fares() -> str:
    return (
        '<table:table><table:table-column table:number-columns-repeated="2"/>'
        f"<table:table-header-rows>{_row('Ticket', 'Price')}</table:table-header-rows>"
        f"{_row('Adult', '4.50')}{_row('Child', '2.00')}</table:table>"
    )


def _report(filler: int) -> str:
    return f"""
<text:h text:style-name="Heading_20_1" text:outline-level="1">The Boats</text:h>
<text:p>The second boat starts <text:span text:style-name="unseen">in secret </text:span>running
in June.{_COMMENT}<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>
<text:note-body><text:p>It was built in Leith.</text:p></text:note-body></text:note></text:p>
<text:p>The café stays <text:span text:style-name="struck">secret and </text:span>open.</text:p>
<text:list text:style-name="steps">
<text:list-item><text:p>Buy a ticket.</text:p></text:list-item>
<text:list-item><text:p>Board at the quay.</text:p></text:list-item></text:list>
{_fares()}{"".join(f"<text:p>{sentence(n)}</text:p>" for n in range(filler))}"""


def _workbook(filler: int) -> str:
    hidden, column = 'table:visibility="collapse"', "<table:table-column/>"
    late = f"{_COMMENT}<text:p>The boat left late and nobody told us why.</text:p>"
    reviews = [
        _row("Passenger survey"),
        _row(""),
        _row("Day", "Owner", "Score", "Comment"),
        _row(("date", "2024-03-04"), "secret", ("percentage", "0.125"), late),
        _row("", "", "", "A secret row that was put out of sight.", attributes=hidden),
        _row(("date", "2024-03-05"), "secret", ("percentage", "0.9"), "The café had good coffee."),
        *(
            _row(("date", "2024-04-01"), "", ("percentage", "0.5"), sentence(n))
            for n in range(filler)
        ),
    ]
    return f"""
<table:table table:name="Reviews">{column}<table:table-column {hidden}/>{column * 2}
{"".join(reviews)}</table:table>
<table:table table:name="Private" table:style-name="off">{column}{_row("A secret sheet.")}
</table:table>
<table:table table:name="Takings">{column * 3}{_row("")}{_row("Route", "Takings", "Growth")}
{_row("North", ("float", "1234.5"), ("percentage", "0.07"))}{_row("")}
{_row("South", ("float", "980"), ("percentage", "-0.02"))}</table:table>"""


def _drawn() -> str:
    box = (
        '<table:shapes><draw:frame svg:x="3cm" svg:y="1cm" svg:width="6cm" svg:height="2cm">'
        "<draw:text-box><text:p>Fares rise in May.</text:p></draw:text-box></draw:frame>"
        "</table:shapes>"
    )
    sheets = {"Plain": ("", ""), "Boxed": ("", box), "Off": ('table:style-name="off"', box)}
    return "".join(
        f'<table:table table:name="{name}" {style}>{shapes}<table:table-column/>'
        f"{_row(f'{_COMMENT}<text:p>The boat left late.</text:p>')}</table:table>"
        for name, (style, shapes) in sheets.items()
    )


def _slide(title: str, body: str, notes: str = "", more: str = "", attributes: str = "") -> str:
    def frame(kind: str, top: int, text: str) -> str:
        return text and (
            f'<draw:frame presentation:style-name="pr" presentation:class="{kind}" svg:x="1cm" '
            f'svg:y="{top}cm" svg:width="20cm" svg:height="3cm"><draw:text-box>'
            f"<text:p>{text}</text:p></draw:text-box></draw:frame>"
        )

    return (
        f"<draw:page {attributes}>{frame('title', 1, title)}{frame('outline', 5, body)}{more}"
        f"<presentation:notes>{frame('notes', 12, notes)}</presentation:notes></draw:page>"
    )


def _talk(filler: int) -> str:
    table = f'<draw:frame svg:y="9cm" svg:width="9cm" svg:height="4cm">{_fares()}</draw:frame>'
    return "".join([
        _slide("The Boats", "The second boat starts running in June.", "It was built in Leith."),
        _slide("Draft", "A secret slide.", "A secret note.", "", 'draw:style-name="skipped"'),
        _slide("", ""),
        _slide("The Fares", "Fares stay the same until the autumn.", more=table),
        *(_slide(f"Log {n}", sentence(n)) for n in range(filler)),
    ])  # fmt: skip


def save(folder: Path, paragraphs: int = 0, rows: int = 0, slides: int = 0) -> None:
    """Write the samples, each with so much filler."""
    sources = {
        "report.fodt": (_flat("text", _report(paragraphs)), ["odt", "rtf", "doc"]),
        "survey.fods": (_flat("spreadsheet", _workbook(rows)), ["ods", "xlsx", "xls"]),
        "drawn.fods": (_flat("spreadsheet", _drawn()), ["ods", "xlsx", "xls"]),
        "talk.fodp": (_flat("presentation", _talk(slides)), ["odp", "pptx", "ppt"]),
    }
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name, (text, suffixes) in sources.items():
            (source := Path(scratch, name)).write_text(text, "utf-8")
            for suffix in suffixes:
                command = ["soffice", "--convert-to", suffix, "--outdir", folder, source]
                subprocess.run(command, check=True, capture_output=True)
    book = _BOOK + "\n\n".join(map(sentence, range(paragraphs)))
    for name in ("book.epub", "book.rst"):
        subprocess.run(["pandoc", "-s", "-o", folder / name], input=book.encode(), check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    save(parser.parse_args().folder)
