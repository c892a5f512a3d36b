"""Mailboxes in the mbox format. The standard library's reader of them needs a file."""

import re
from dataclasses import replace

from summarizer.core.errors import SummarizerError
from summarizer.documents.document import Document, Structure
from summarizer.readers.content import PART_MARK, Content, with_unread
from summarizer.readers.decoding import describe
from summarizer.readers.formats import MAIL

# With its time and the header after it, since not every program escapes "From " in a body.
_SEPARATOR = re.compile(rb"^(?:\xef\xbb\xbf)?From [^\n]{0,300}\d:\d\d[^\n]*\n(?=[!-9;-~]+:)", re.M)


def read(content: Content) -> list[Document]:
    """A document for each message. One that cannot be read is reported with the first."""
    before, *messages = _SEPARATOR.split(content.data)
    if before.strip():
        raise SummarizerError('it is not a mailbox: it does not start with a "From " line.')
    documents, told = [], []
    for number, data in enumerate(messages, 1):
        try:
            # Each message has limits of its own, unless the whole mailbox is an attachment.
            (message,) = (
                content.read_attachment(data, ".eml")
                if content.is_attached
                else MAIL.read(data, content.encoding, cores=content.cores)
            )
        except Exception as error:
            told.append(f"message {number} was not read: {describe(error)}")
            continue
        told += [f"in message {number}, {notice}" for notice in message.notices]
        blocks = (b._replace(place=b.place._replace(message=number)) for b in message.blocks)
        structure = Structure(message.text, tuple(blocks))
        documents.append(
            replace(message, id=f"{PART_MARK}{number}", structure=structure, notices=())
        )
    if not documents and told:
        raise SummarizerError(told[0])
    return with_unread(documents, told)
