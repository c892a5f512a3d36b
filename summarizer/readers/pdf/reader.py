"""Takes a PDF from its bytes to a document."""

from itertools import groupby

from summarizer.core.errors import SummarizerError
from summarizer.documents.builder import DocumentBuilder
from summarizer.documents.document import Document
from summarizer.readers.content import Content
from summarizer.readers.pdf.boxes import body_type
from summarizer.readers.pdf.margins import remove_line_numbers, remove_running_heads
from summarizer.readers.pdf.pages import Page, load
from summarizer.readers.pdf.properties import stated_date, true_title
from summarizer.readers.pdf.roles import find_parts
from summarizer.readers.pdf.writing import write


def read(content: Content) -> list[Document]:
    """What the pages of a file show, with a form feed after each."""
    pages, title = load(content.data)
    _check_for_text(pages)
    body = body_type(pages)
    remove_line_numbers(pages)
    remove_running_heads(pages, body.size)
    _check_for_text(pages)
    date = stated_date(pages[0].lines)
    parts = [part for number, page in enumerate(pages) for part in find_parts(page, number, body)]

    builder = DocumentBuilder()
    write(parts, builder)
    if pictures := [n for n, page in enumerate(pages, 1) if page.is_picture]:
        builder.unread(f"the pictures that make up {_named(pictures)} were not read. Run OCR.")
    if illegible := [n for n, page in enumerate(pages, 1) if page.is_illegible]:
        builder.unread(f"text on {_named(illegible)} is illegible, and was not read. Run OCR.")
    return [builder.build(len(pages), title=true_title(title, parts), date=date)]


def _check_for_text(pages: list[Page]) -> None:
    if not any(page.lines for page in pages):
        lack = "legible text" if any(page.is_illegible for page in pages) else "text"
        raise SummarizerError(f"the PDF has no {lack}. If it is a scan, run OCR on it first.")


def _named(numbers: list[int]) -> str:
    """Such as "page 2" or "pages 2-4, 9"."""
    ranges = []
    for _, members in groupby(enumerate(numbers), key=lambda entry: entry[1] - entry[0]):
        first, *rest = (number for _, number in members)
        ranges.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"{'pages' if len(numbers) > 1 else 'page'} {', '.join(ranges)}"
