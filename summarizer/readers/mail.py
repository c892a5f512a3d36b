"""E-mail messages."""

import email
import email.errors
import email.policy
import re
from email.message import EmailMessage, MIMEPart

from summarizer.core.errors import SummarizerError
from summarizer.documents.document import Document
from summarizer.readers.content import Content
from summarizer.readers.decoding import UTF16_MARKS
from summarizer.readers.plain import decode_text
from summarizer.readers.replies import own_words

_ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_FORWARD_SUBJECT = re.compile(r"(?:fwd?|wg|tr|rv):", re.I)
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_QUOTES_IN_HTML = """
    //blockquote[@type='cite' or contains(@class, 'gmail_quote')][not(ancestor::blockquote)]
    | //div[contains(@class, 'yahoo_quoted')][not(ancestor::div[contains(@class, 'yahoo_quoted')])]
"""
_SIGNATURES_IN_HTML = """
    //*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature') or @id='Signature']
"""


def read(content: Content) -> list[Document]:
    """What the sender wrote or forwarded, with the subject and date."""
    data = content.data
    if data.startswith(UTF16_MARKS):
        data = decode_text(data).encode()
    try:
        message = email.message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default
        )
        sent = getattr(message["date"], "datetime", None)
        date = sent.date().isoformat() if sent else None
        return [Document(_text(message), title=_subject(message), date=date)]
    except SummarizerError:
        raise
    except (email.errors.MessageError, RecursionError, LookupError, ValueError) as error:
        raise SummarizerError("the message is damaged.") from error


def _subject(message: EmailMessage) -> str:
    """The subject, which may be in encoded words or in raw bytes of any encoding."""
    raw = next((value for name, value in message.raw_items() if name.lower() == "subject"), "")
    text = decode_text(raw.encode(errors="surrogateescape"))
    return str(message.policy.header_fetch_parse("subject", text))


def _text(message: EmailMessage) -> str:
    if message.get_content_type() in _ENCRYPTED_TYPES:
        raise SummarizerError("the message is encrypted. Decrypt it first.")
    bodies = [part for kind in ("plain", "html") if (part := message.get_body([kind])) is not None]
    is_forward = bool(_FORWARD_SUBJECT.match(_subject(message)))
    texts = filter(None, (own_words(_body_text(body), is_forward) for body in bodies))
    attached = [
        part.get_content()
        for part in message.iter_attachments()
        if part.get_content_type() == "message/rfc822"
    ]
    if not bodies and not attached:
        raise SummarizerError("the message has no text. Save its attachments and read those.")
    text = "\n\n".join(filter(None, [next(texts, ""), *map(_text, attached)]))
    if text.startswith("-----BEGIN PGP MESSAGE"):
        raise SummarizerError("the message is encrypted. Decrypt it first.")
    return text


def _body_text(body: MIMEPart) -> str:
    payload = body.get_payload(decode=True)
    data = payload if isinstance(payload, bytes) else b""
    charset = body.get_content_charset()
    # These two are plain ASCII as bytes, so they would pass for UTF-8.
    if charset in ("iso-2022-jp", "utf-7"):
        data = data.decode(charset, "replace").encode(errors="replace")
    text = decode_text(data, charset).replace("\r\n", "\n")
    if body.get_content_subtype() == "html":
        return _html_text(text)
    if str(body.get_param("format")).lower() == "flowed":
        return _unflow(text, drops_space=str(body.get_param("delsp")).lower() == "yes")
    return text


def _unflow(text: str, drops_space: bool) -> str:
    """Rejoin the lines that the sender's program wrapped, which end in a space (RFC 3676)."""
    pieces = []
    for line in text.split("\n"):
        flows = line.endswith(" ") and line != "-- " and not line.startswith(">")
        line = line.removeprefix(" ")
        pieces.append((line[:-1] if drops_space else line) if flows else line + "\n")
    return "".join(pieces)


def _html_text(html: str) -> str:
    """The text of an HTML body, with quotations marked as they are in plain mail."""
    from summarizer.readers import markup

    tree = markup.prune(markup.parse(html))
    markup.remove(tree, tree.xpath(_SIGNATURES_IN_HTML))
    for quote in tree.xpath(_QUOTES_IN_HTML):
        tail, quote.tail = quote.tail, None
        lines = markup.to_text(quote).split("\n")
        quote.clear()
        quote.tail = tail
        for line in lines:
            line_break = quote.makeelement("br")
            line_break.tail = "> " + _NOT_IN_XML.sub("", line)
            quote.append(line_break)
    return markup.to_text(tree)
