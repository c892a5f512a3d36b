"""PDF files."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium

from summarizer.core.errors import SummarizerError
from summarizer.core.limits import check_characters
from summarizer.documents.document import Document
from summarizer.readers import paragraphs
from summarizer.readers import pdf_furniture as furniture
from summarizer.readers.content import Content
from summarizer.readers.pdf_blocks import (
    BULLET,
    TextBox,
    find_blocks,
    line_end,
    same_size,
    usual_spacing,
)
from summarizer.readers.pdf_furniture import BodyType
from summarizer.readers.pdf_lines import Page, read_page

MAX_PAGES = 100_000

# PDFium keeps global state, so even two different files cannot be read at once.
_PDFIUM_LOCK = threading.Lock()
_ENCRYPTED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
_MADE_UP_TITLE = re.compile(r"^(?:untitled|about:blank)$|^Microsoft \w+ - |\.[a-z]{3,4}$", re.I)
# How far ahead the rest of a sentence is looked for, in blocks.
_LONGEST_INTERRUPTION = 40
_LONGEST_INTERRUPTION_PAGES = 3
_PARAGRAPHS_IN_A_BOX = 4
# How far short of its block's edge a full line may end, in font sizes.
_RAGGED_EDGE = 6


def read(content: Content) -> list[Document]:
    """The running text of a file, with a form feed after each page."""
    data = content.data
    pages, properties = _load(data)
    if not any(line.text for page in pages for line in page.lines):
        raise SummarizerError("the PDF has no text. If it is a scan, run OCR on it first.")
    blocks, body = _running_text(pages)
    text = _write(_paragraphs(blocks, body), body, len(pages))
    if not text.strip() or 2 * text.count("\ufffd") > len(text):
        raise SummarizerError("the PDF has no legible text. If it is a scan, run OCR on it first.")
    title = properties.get("Title", "").strip()
    date = paragraphs.iso_date(properties.get("CreationDate", "").removeprefix("D:"))
    return [Document(text, title=None if _MADE_UP_TITLE.search(title) else title, date=date)]


def _load(data: bytes) -> tuple[list[Page], dict[str, str]]:
    try:
        with _PDFIUM_LOCK, closing(pypdfium2.PdfDocument(data)) as file:
            if len(file) > MAX_PAGES:
                raise SummarizerError(f"{len(file):,} pages is over the limit of {MAX_PAGES:,}.")
            pages, characters = [], 0
            for page in file:
                with closing(page):
                    pages.append(read_page(page))
                characters += sum(len(line.text) for line in pages[-1].lines)
                check_characters(characters, "too large")
            return pages, {key: file.get_metadata_value(key) for key in ("Title", "CreationDate")}
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if getattr(error, "err_code", None) in _ENCRYPTED:
            raise SummarizerError("the PDF is encrypted. Save it with no password.") from error
        raise SummarizerError("it is damaged, or not a PDF.") from error


def _running_text(pages: list[Page]) -> tuple[list[TextBox], BodyType]:
    spacing = usual_spacing(pages)
    by_page = [find_blocks(page, number, spacing) for number, page in enumerate(pages)]
    body = furniture.body_type([block for blocks in by_page for block in blocks])
    heights = [page.height for page in pages]
    by_page = furniture.without_running_heads(by_page, heights, body)
    running = [
        block
        for blocks, height in zip(by_page, heights, strict=True)
        for block in furniture.without_footnotes(blocks, height, body)
        if not furniture.is_display(block, body)
    ]
    return running, body


def _paragraphs(blocks: list[TextBox], body: BodyType) -> Iterator[list[TextBox]]:
    """Chain the blocks of each paragraph. Whatever interrupts one follows it."""
    taken: set[int] = set()
    for first in range(len(blocks)):
        chain, index = [], None if first in taken else first
        while index is not None and index not in taken:
            taken.add(index)
            chain.append(blocks[index])
            after, index = index + 1, _continuation(blocks, index, body)
            # Stray words in the middle of a sentence belong to a table or a figure.
            taken.update(n for n in range(after, index or 0) if _is_stray(blocks[n], body))
        if chain:
            yield chain


def _continuation(blocks: list[TextBox], index: int, body: BodyType) -> int | None:
    """The block that finishes the sentence in which this one breaks off, if any."""
    block = blocks[index]
    last = block.lines[-1]
    is_full = last.right > block.right - _RAGGED_EDGE * block.size
    if _is_finished(block) or furniture.is_heading(block, body) or len(block.text) < 25:
        return None
    ahead = [
        n
        for n in range(index + 1, min(index + _LONGEST_INTERRUPTION, len(blocks)))
        if same_size(block.size, blocks[n].size)
        and blocks[n].page <= block.page + _LONGEST_INTERRUPTION_PAGES
        and (paragraphs.is_prose(blocks[n].text) or _is_finished(blocks[n]))
        and not furniture.is_heading(blocks[n], body)
    ]
    if not ahead:
        return None
    following = blocks[ahead[0]]
    if following.text[0].islower():
        return ahead[0]
    if not (is_full and paragraphs.is_prose(block.text)):
        return None
    # A lower-case start after a finished paragraph shows that a box or a caption came between.
    for before, n in pairwise(ahead[:_PARAGRAPHS_IN_A_BOX]):
        if blocks[n].text[0].islower() and paragraphs.has_full_stop(blocks[before].text):
            return n
    has_moved = following.page > block.page or following.y < last.y
    is_new = (
        following.is_indented
        or BULLET.match(following.text)
        or BULLET.match(block.text)
        or any(furniture.is_heading(between, body) for between in blocks[index : ahead[0]])
    )
    return ahead[0] if has_moved and not is_new else None


def _is_stray(block: TextBox, body: BodyType) -> bool:
    return not (
        _is_finished(block) or paragraphs.is_prose(block.text) or furniture.is_heading(block, body)
    )


def _is_finished(block: TextBox) -> bool:
    return paragraphs.has_full_stop(block.text) or block.text.endswith(":")


def _write(chains: Iterator[list[TextBox]], body: BodyType, page_count: int) -> str:
    pieces: list[str] = []
    page = 0
    for chain in chains:
        first = chain[0]
        pieces += ["\n\n" if pieces else "", "\f" * (first.page - page), _opening(first, body)]
        page = max(page, first.page)
        for before, block in pairwise(chain):
            pieces += ["\f" * (block.page - page) or line_end(before.text), block.text]
            page = max(page, block.page)
    return "".join(pieces) + "\f" * (page_count - page)


def _opening(block: TextBox, body: BodyType) -> str:
    if furniture.is_heading(block, body) or furniture.is_byline(block):
        return paragraphs.heading(block.text)
    bullet = BULLET.match(block.text)
    return f"- {block.text[bullet.end() :]}" if bullet else block.text
