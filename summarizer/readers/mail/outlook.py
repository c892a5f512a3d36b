"""Outlook's messages, which are rewritten as Internet mail and read as that is."""

import email.utils
from dataclasses import replace
from email.message import EmailMessage

from oxmsg import Message

from summarizer.core.errors import SummarizerError
from summarizer.documents.document import Document
from summarizer.readers.content import COMPOUND_START, Content, with_unread
from summarizer.readers.mail import reader
from summarizer.readers.mail.body import ENCRYPTED
from summarizer.readers.paragraphs import one_line

_DAMAGED = "it is damaged, or not an Outlook message."
_RTF_BODY = "__substg1.0_10090102".encode("utf-16-le")


def read(content: Content) -> list[Document]:
    """What the sender wrote, forwarded or attached, with the subject and date."""
    if not content.data.startswith(COMPOUND_START):
        raise SummarizerError(_DAMAGED)
    try:
        mail, unread = _as_mail(content.data)
    except (OSError, ValueError) as error:
        if isinstance(error, SummarizerError):
            raise
        raise SummarizerError(_DAMAGED) from error
    documents = reader.read(replace(content, data=mail.as_bytes(), encoding=None))
    return with_unread(documents, (f"{thing} was not read." for thing in unread))


def _as_mail(data: bytes) -> tuple[EmailMessage, list[str]]:
    message, mail, unread = Message.load(data), EmailMessage(), []
    if message.message_class.upper() == "IPM.NOTE.SMIME":
        raise SummarizerError(ENCRYPTED)
    mail["Subject"], mail["From"] = one_line(message.subject), one_line(message.sender or "")
    mail["To"] = ", ".join(one_line(person.email_address) for person in message.recipients)
    if message.sent_date:
        mail["Date"] = email.utils.format_datetime(message.sent_date)
    if html := message.html_body:
        mail.set_content(html.rstrip("\0"), subtype="html")
    else:
        mail.set_content((message.body or "").rstrip("\0"))
        if message.body is None and _RTF_BODY in data:
            unread.append("its body, which is stored only as compressed RTF,")
    for attachment in message.attachments:
        name = one_line(attachment.file_name or "")
        if attachment.attached_by_value and attachment.file_bytes is not None:
            kind, _, subtype = one_line(attachment.mime_type or "").partition("/")
            if kind != "image":
                kind, subtype = "application", "octet-stream"
            # A small picture is then taken for a logo.
            shown = "inline" if kind == "image" else "attachment"
            mail.add_attachment(
                attachment.file_bytes, kind, subtype, filename=name, disposition=shown
            )
        else:
            unread.append(f"the attached Outlook item {name}".strip())
    return mail, unread
