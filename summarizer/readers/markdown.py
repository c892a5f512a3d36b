"""Markdown files."""

import re

from markdown_it import MarkdownIt

from summarizer.documents.document import Document
from summarizer.readers import markup, paragraphs
from summarizer.readers.content import Content
from summarizer.readers.plain import decode_text

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\n(?=[\w#\"'-])(.*?)\n(?:\1|\.\.\.)[ \t]*$", re.S | re.M
)
_FIELD = re.compile(r"^([\w-]+) ?[:=](.*)", re.M)
# What common dialects add to CommonMark, and the parser would pass on as text.
_FOOTNOTE = re.compile(r"^\[\^[^\[\]\s]{1,40}\]:.*(?:\n(?: {4}|\t).*)*|\[\^[^\[\]\s]{1,40}\]", re.M)
_DIRECTIVE = re.compile(
    r"^(?::::|!!! ).*|\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]"
    r"|\{[%{][^{}\n]*[%}]\}| \{#[\w-]+\}$",
    re.M,
)
_SPACED_LINK = re.compile(r"(\[[^\[\]]+\])[ \n](\[[^\[\]]*\])(?![:(])")
_LINK_LABEL = re.compile(r"^ {0,3}(\[[^\[\]\n]+\]):", re.M)


def read(content: Content) -> list[Document]:
    """The prose of a file, with the title and date of its front matter."""
    data = content.data
    source = decode_text(data).replace("\r\n", "\n").replace("\r", "\n")
    fields: dict[str, str] = {}
    front = _FRONT_MATTER.match(source)
    if front and (pairs := _FIELD.findall(front[2])):
        fields = {name.lower(): value.strip().strip("\"'") for name, value in pairs}
        source = source[front.end() :]
    source = _close_up_links(_DIRECTIVE.sub("", _FOOTNOTE.sub("", source)))

    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)
    tree = markup.prune(markup.parse(html))
    title = fields.get("title") or tree.xpath("string(//h1)")
    date = paragraphs.iso_date(fields.get("date", ""))
    return [Document(markup.to_text(tree), title=title, date=date)]


def _close_up_links(source: str) -> str:
    """Mend "[text] [label]", a link in the first Markdown but not in CommonMark."""
    labels = {label.lower() for label in _LINK_LABEL.findall(source)}
    return _SPACED_LINK.sub(
        lambda link: link[1] + link[2] if link[2].lower() in labels else link[0], source
    )
