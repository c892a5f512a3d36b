"""Word documents."""

import io
import zipfile
import zlib
from collections.abc import Iterator

import docx
from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from docx.oxml.text.paragraph import CT_P
from docx.oxml.text.run import CT_R
from lxml.etree import LxmlError

from summarizer.core.errors import SummarizerError
from summarizer.documents.document import Document
from summarizer.readers import paragraphs
from summarizer.readers.content import Content

MAX_UNPACKED_BYTES = 500_000_000
# Word's XML packs about tenfold and pictures not at all. Only small files may do much better.
MAX_UNPACKED_RATIO = 200
_SMALL_BYTES = 20_000_000

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    OpcError,
    LxmlError,
    AttributeError,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)
_HEADING_STYLES = ("heading", "title", "subtitle", "toc heading")
_LIST_STYLES = ("list bullet", "list number")
_UNWANTED_STYLES = (
    "toc ",
    "caption",
    "bibliography",
    "table of",
    "index ",
    "code",
    "source code",
    "html preformatted",
    "macro",
)
_CODE_FONTS = ("Consolas", "Courier", "Lucida Console", "Menlo", "Monaco")
# Text boxes are stored twice, and a passage moved with changes tracked stands in both places.
_NOT_BODY = "ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom"


def read(content: Content) -> list[Document]:
    """The body of a document, with tracked changes accepted."""
    data = content.data
    if data.startswith(_OLE_SIGNATURE):
        raise SummarizerError(
            "it is encrypted, or in Word's old format. Save it as .docx with no password."
        )
    try:
        _check_unpacked_size(data)
        file = docx.Document(io.BytesIO(data))
        text = paragraphs.join(_paragraphs(file))
        title, date = _title_and_date(file)
    except SummarizerError:
        raise
    except _DAMAGE as error:
        raise SummarizerError("it is damaged, or not a Word document.") from error
    if not text and file.element.xpath("//w:drawing | //w:pict"):
        raise SummarizerError("it has pictures but no text. If it is a scan, run OCR on it first.")
    return [Document(text, title=title, date=date)]


def _check_unpacked_size(data: bytes) -> None:
    """Refuse an archive by the sizes that it states, and hold it to them."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        limit = min(MAX_UNPACKED_BYTES, max(_SMALL_BYTES, MAX_UNPACKED_RATIO * len(data)))
        if size > limit:
            raise SummarizerError(f"it unpacks to {size:,} bytes, over the limit of {limit:,}.")
        # This reads piece by piece. python-docx would unpack a member whole before checking it.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)


def _title_and_date(file: WordFile) -> tuple[str | None, str | None]:
    # python-docx makes up properties for a file without them, and its template has a date.
    relations = file.part.package.rels.values()
    if all(relation.reltype != RELATIONSHIP_TYPE.CORE_PROPERTIES for relation in relations):
        return None, None
    properties = file.core_properties
    created = properties.created and properties.created.date().isoformat()
    return properties.title, None if created == "2013-12-23" else created


def _paragraphs(file: WordFile) -> Iterator[str]:
    styles = {style.style_id: (style.name or "").lower() for style in file.styles}
    for paragraph in file.element.body.iter(qn("w:p")):
        runs = paragraph.xpath(f".//w:r[not({_NOT_BODY} or w:rPr/w:vanish[not(@w:val='0')])]")
        text = _text(runs)
        style = styles.get(paragraph.style, "")
        if not text:
            continue
        is_label = paragraph.xpath("ancestor::w:tc") and not paragraphs.is_prose(text)
        if style.startswith(_HEADING_STYLES) or paragraph.xpath("w:pPr/w:outlineLvl[@w:val<9]"):
            yield paragraphs.heading(text)
        elif style.startswith(_UNWANTED_STYLES) or _is_code(paragraph, text) or is_label:
            continue
        elif style.startswith(_LIST_STYLES) or paragraph.xpath("w:pPr/w:numPr"):
            yield paragraphs.item(text)
        else:
            yield text


def _text(runs: list[CT_R]) -> str:
    pieces = [""]
    for run in runs:
        text = run.text
        if run.rPr is not None and run.rPr.superscript:
            text = paragraphs.raised(text, "".join(pieces[-4:]))
        pieces.append(text)
    return "".join(pieces).strip()


def _is_code(paragraph: CT_P, text: str) -> bool:
    """Whether a paragraph is all in a typewriter font, and is not a typed sentence."""
    fonts = paragraph.xpath("w:r/w:rPr/w:rFonts/@w:ascii")
    return (
        bool(fonts)
        and all(font.startswith(_CODE_FONTS) for font in fonts)
        and len(fonts) == len(paragraph.r_lst)
        and not paragraphs.has_full_stop(text)
    )
