"""Excel's workbooks, new and old."""

import io
import re
import warnings
from bisect import bisect
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from summarizer.core.errors import SummarizerError
from summarizer.readers.office.anydoc_markup import ENCRYPTED
from summarizer.readers.package import Package
from summarizer.readers.sheets.grids import MAX_COLUMNS, Sheet
from summarizer.readers.sheets.number_formats import shown

_HIDDEN = re.compile(rb"<(?:\w+:)?(?:row|col) [^<>]*?\bhidden=[\"'](?:1|true)[^<>]*")
# In the old format, the record of an object that is a chart or a text box.
_OLD_DRAWING = re.compile(rb"\x5d\x00..\x15\x00\x12\x00[\x05\x06]\x00", re.S)
_POSITION = re.compile(rb"\b(r|min|max)=[\"'](\d{1,7})")


def read_workbook(data: bytes, package: Package | None) -> Iterator[Sheet]:
    """The sheets that show. A workbook in the old format is no `package`."""
    return _sheets(data, package) if package else _old_sheets(data)


def _sheets(data: bytes, package: Package) -> Iterator[Sheet]:
    import openpyxl

    # It warns of what it could not save again.
    warnings.filterwarnings("ignore", module="openpyxl")
    main = package.links("").get("officeDocument", "xl/workbook.xml")
    links, listing = package.links(main), package.tree(main)
    if listing is None or "purl.oclc.org" in listing.tag:
        raise SummarizerError("it is damaged, or in Strict Open XML. Save it as an Excel workbook.")
    parts = {
        sheet.get("name"): links.get(value, "")
        for sheet in listing.iter("{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }
    file = io.BytesIO(data)
    with closing(openpyxl.load_workbook(file, True, data_only=True, keep_links=False)) as book:
        for name, part in parts.items():
            if name in book.sheetnames and (sheet := book[name]).sheet_state == "visible":
                is_chart = sheet in book.chartsheets
                rows = () if is_chart else _rows(sheet, package.read(part) or b"")
                yield Sheet.of(name, rows, _has_drawings(package, part))


def _has_drawings(package: Package, sheet: str) -> bool:
    drawing = package.tree(package.links(sheet).get("drawing", ""))
    return drawing is not None and next(drawing.iter("{*}chart", "{*}t"), None) is not None


def _rows(sheet: Any, xml: bytes) -> Iterator[tuple[int, list[str]]]:
    """When openpyxl streams a sheet, it does not tell what is hidden."""
    rows, columns = set[int](), set[int]()
    for tag in _HIDDEN.findall(xml):
        found = {name: int(value) for name, value in _POSITION.findall(tag)}
        rows.add(found.get(b"r", 0))
        columns.update(range(found.get(b"min", 1), min(found.get(b"max", 0), MAX_COLUMNS) + 1))
    # Many programs state a wrong size.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        if row and number not in rows:
            yield number, [_text(cell) for n, cell in enumerate(row, 1) if n not in columns]


def _text(cell: Any) -> str:
    if isinstance(value := cell.value, str):
        return value.replace("_x000D_", "")
    return "" if value is None else shown(value, cell.number_format)


def _old_sheets(data: bytes) -> Iterator[Sheet]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            logfile=io.StringIO(),
            on_demand=True,
        )
        sheets = book.sheets()
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError) as error:
        cause = ENCRYPTED if "encrypted" in str(error) else f"it is damaged ({error})."
        raise SummarizerError(cause) from error

    def text(cell: Any) -> str:
        value = cell.value
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(value, ""))
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= value < 2_900_000:
            moment = xlrd.xldate_as_datetime(value, book.datemode)
            value = moment if value >= 1 else moment.time()
        form = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        code = (form and form.format_str) or ""
        return shown(bool(value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else value, code)

    # xlrd passes over drawings, and says only in private where each sheet's records start.
    starts = book._sh_abs_posn
    drawn = {bisect(starts, found.start()) - 1 for found in _OLD_DRAWING.finditer(book.mem)}
    for sheet in sheets:
        if not sheet.visibility:
            rows = {n for n, row in sheet.rowinfo_map.items() if row.hidden}
            columns = {n for n, column in sheet.colinfo_map.items() if column.hidden}
            numbered = (
                (index + 1, [text(cell) for n, cell in enumerate(row) if n not in columns])
                for index, row in enumerate(sheet.get_rows())
                if index not in rows
            )
            yield Sheet.of(sheet.name, numbered, sheet.number in drawn)
