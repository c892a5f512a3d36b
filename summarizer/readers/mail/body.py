"""The sender's own words in one text part of a message, plain or HTML."""

from bisect import bisect_right
from email.message import Message
from itertools import accumulate, groupby

from summarizer.core.errors import SummarizerError
from summarizer.documents.builder import DocumentBuilder
from summarizer.documents.document import Document, Structure
from summarizer.readers.mail.phrases import FORWARDED
from summarizer.readers.mail.replies import Thread, own_lines
from summarizer.readers.plain import decode_text

ENCRYPTED = "the message is encrypted. Decrypt it first."

_QUOTES_IN_HTML = """
    //blockquote[@type='cite' or contains(@class, 'gmail_quote')]
    | //div[contains(@class, 'yahoo_quoted')]
"""
_SIGNATURES_IN_HTML = """
    //*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature') or @id='Signature']
"""
# People type into their signature's box by mistake.
_LONGEST_SIGNATURE_CHARACTERS = 300


def payload(part: Message) -> bytes:
    """The bytes of a part, without their transfer encoding."""
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def read_body(part: Message, thread: Thread, encoding: str | None) -> list[Document]:
    """The stretches of a part that are not quoted or signed."""
    text = decode_text(payload(part), part.get_content_charset(), encoding)
    if text.lstrip().startswith("-----BEGIN PGP MESSAGE"):
        raise SummarizerError(ENCRYPTED)
    if part.get_content_subtype() == "html":
        return _html(text, thread, is_whole=False) or _html(text, thread, is_whole=True)
    lines = text.splitlines()
    if str(part.get_param("format")).lower() == "flowed":
        lines = _unflowed(lines, drops_space=str(part.get_param("delsp")).lower() == "yes")
    # Mailbox files escape a line that opens with "From".
    kept = own_lines([line[1:] if line[:6] == ">From " else line for line in lines], thread)
    paragraphs = groupby(
        (kept.get(n, "") for n in range(len(lines))), key=lambda x: bool(x.strip())
    )
    own = "\n\n".join("\n".join(group) for is_filled, group in paragraphs if is_filled).strip()
    return [Document(own)] if own else []


def _unflowed(lines: list[str], drops_space: bool) -> list[str]:
    """Rejoin the lines that the sender's program wrapped, which end in a space (RFC 3676)."""
    pieces = []
    for line in lines:
        flows = line.endswith(" ") and line != "-- " and not line.startswith(">")
        line = line.removeprefix(" ")
        pieces.append((line[:-1] if drops_space else line) if flows else line + "\n")
    return "".join(pieces).split("\n")


def _html(html: str, thread: Thread, is_whole: bool) -> list[Document]:
    """Unless it `is_whole`, what the markup calls a quotation or a signature is left out."""
    from summarizer.readers.html import elements as html_elements
    from summarizer.readers.html import markup

    tree = markup.prune(markup.parse(html))
    if not is_whole:
        signatures = tree.xpath(_SIGNATURES_IN_HTML)
        short = [e for e in signatures if len(e.text_content()) <= _LONGEST_SIGNATURE_CHARACTERS]
        html_elements.remove(short)
        if not thread.is_forward and not any(
            FORWARDED.fullmatch(t.strip()) for t in tree.itertext()
        ):
            for quote in tree.xpath(_QUOTES_IN_HTML):
                # As in plain mail, so that the line which introduces it goes too.
                quote.clear(keep_tail=True)
                quote.text = ">"
    builder = DocumentBuilder()
    markup.write(tree, builder)
    document = builder.build()
    lines = document.text.split("\n")
    kept = {n for n in own_lines(lines, thread) if lines[n] != ">"}
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    runs = [list(run) for is_kept, run in groupby(range(len(lines)), kept.__contains__) if is_kept]
    stretches = (_stretch(document, starts[run[0]], starts[run[-1] + 1] - 1) for run in runs)
    return [stretch for stretch in stretches if stretch.blocks]


def _stretch(document: Document, start: int, end: int) -> Document:
    """A part of a document, with its blocks."""
    text = document.text[start:end]
    start += len(text) - len(text.lstrip("\n"))
    text = text.strip("\n")
    blocks = []
    for number in range(
        bisect_right(document.blocks, start, key=lambda b: b.end), len(document.blocks)
    ):
        block = document.blocks[number]
        first, last = max(block.start - start, 0), min(block.end - start, len(text))
        if first >= last:
            break
        unbroken = ((a - start, b - start) for a, b in block.unbroken)
        inside = tuple((a, b) for a, b in unbroken if first <= a and b <= last)
        blocks.append(block._replace(start=first, end=last, unbroken=inside))
    return Document(text, structure=Structure(text, tuple(blocks)))
