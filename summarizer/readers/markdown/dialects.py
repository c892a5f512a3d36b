"""What common dialects add to CommonMark, and its parser would pass on as text."""

import html
import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore

from summarizer.readers.html.idioms import BOX_KINDS, FOOTNOTES, LABEL

_INDENTED_BOX = re.compile(
    r"(?:!!!|\?\?\?\+?) *(?P<kind>[\w-]+)(?P<title>.*)|===[+!]? +(?P<tab>\".*\")\s*"
)
_FENCED_BOX = re.compile(r":{3,} *\{?\.?(?P<kind>[\w-]*)(?:[^{}]*\})?(?P<title>.*)")
_FOOTNOTE = re.compile(r"\[\^[^\[\]\s]{1,40}\]: *")
_TEMPLATE_TAG = re.compile(r"\{%[^{}]*%\}|\{\{[<%][^{}]*[%>]\}\}|\{:[^{}]*\}")
_COMMENT_START = re.compile(r"\{%-? *comment *-?%\}")
_COMMENT_END = re.compile(r"\{%-? *endcomment *-?%\}")
_ALERT = re.compile(r"\[!(?P<kind>\w+)\][+-]?(?P<title>.*)")
# Code comes first, so that nothing is changed inside it.
_CODE = r"(?P<code>(?<!`)(?P<ticks>`++)(?s:.{1,2000}?)(?<!`)(?P=ticks)(?!`))"
_INLINE = re.compile(
    rf"{_CODE}|\[\^[^\[\]\s]{{1,40}}\]| \{{#[\w-]+\}}$|\{{:[^{{}}]*\}}"
    r"|\{%-? *(?:end)?raw *-?%\}|^ *\{%-? *(?:if|el|end)[^{}\n]*%\} *$"
    r"|\n(?=: )|(?P<text>\[[^\[\]]+\])[ \n](?P<label>\[[^\[\]]*\])(?![:(])",
    re.M,
)
_RAW_START = re.compile(r"<(?:!--|(script|pre|style|textarea)\b)", re.I)
_INDENT = 4


def add_dialects(parser: MarkdownIt) -> None:
    """Teach a parser admonitions, tabs, alerts, footnotes and template tags."""
    ruler = parser.block.ruler
    ruler.before("table", "box", _box, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    ruler.before("table", "footnote", _footnote, {"alt": ["paragraph", "reference"]})
    ruler.before("table", "template_tag", _template_tag)
    ruler.before("html_block", "mentioned_tag", _mentioned_tag)
    parser.core.ruler.after("block", "inline_marks", _clean_inline)


def _box(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = _line(state, line)
    indented = _INDENTED_BOX.fullmatch(text)
    match = indented or _FENCED_BOX.fullmatch(text) or _ALERT.fullmatch(text)
    if not match or state.is_code_block(line) or (match.re is _ALERT and not _is_alert(match)):
        return False
    if not silent:
        parts = match.groupdict("")
        _add_label(state, parts["kind"], parts.get("tab") or parts["title"])
        state.line = line + 1
        if indented:
            _read_indented(state, end)
    return True


def _is_alert(match: re.Match[str]) -> bool:
    return not match["title"].startswith(("(", "[", ":"))


def _footnote(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    mark = _FOOTNOTE.match(_line(state, line))
    if not mark or state.is_code_block(line):
        return False
    if not silent:
        _add_html(state, f"<{FOOTNOTES}>")
        # The rest of the line is read as if it were the first of the indented ones.
        state.bMarks[line] += state.tShift[line] + mark.end()
        state.tShift[line], state.sCount[line] = 0, state.blkIndent + _INDENT
        state.line = line
        is_last_line = line + 1 < end and _line(state, line + 1).startswith("[")
        _read_indented(state, line + 1 if is_last_line and not state.sCount[line + 1] else end)
        state.line = max(state.line, line + 1)
        _add_html(state, f"</{FOOTNOTES}>")
    return True


def _template_tag(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Pass over a tag on a line of its own. One in a sentence stands for words, and stays."""
    text = _line(state, line).rstrip()
    if not _TEMPLATE_TAG.fullmatch(text) or state.is_code_block(line):
        return False
    state.line = line + 1
    words = re.findall(r"\w+", text)
    if _COMMENT_START.match(text) and (last := _COMMENT_END.search(state.src, state.eMarks[line])):
        state.line = min(end, line + 1 + state.src.count("\n", state.eMarks[line], last.start()))
    elif not re.match(r"\W*(?:/|end|data|include)", text):
        _add_label(state, next((word for word in words if word in BOX_KINDS), ""), "")
    return True


def _mentioned_tag(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read on as prose where raw HTML is never closed, and would take in the rest of the file."""
    tag = _RAW_START.match(_line(state, line))
    if not tag:
        return False
    closing = re.compile(f"</{tag[1]}" if tag[1] else "-->", re.I)
    return not closing.search(state.src, state.bMarks[line]) and paragraph(state, line, end, silent)


def _clean_inline(state: StateCore) -> None:
    labels = state.env.get("references", {})

    def cleaned(match: re.Match[str]) -> str:
        # "[text] [label]" is a link in the first Markdown, but not in CommonMark.
        if match["label"] and match["label"][1:-1].upper() in labels:
            return match["text"] + match["label"]
        return match[0] if match["code"] or match["label"] else ""

    for token in state.tokens:
        if token.type == "inline":
            token.content = _INLINE.sub(cleaned, token.content)


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _read_indented(state: StateBlock, end: int) -> None:
    state.blkIndent += _INDENT
    state.level += 1
    outer_end, state.lineMax = state.lineMax, end
    state.md.block.tokenize(state, state.line, end)
    state.lineMax = outer_end
    state.level -= 1
    state.blkIndent -= _INDENT


def _add_label(state: StateBlock, kind: str, title: str) -> None:
    kind, title = kind.capitalize(), title.strip(' "[]:')
    if title and kind.lower() in BOX_KINDS and not title.lower().startswith(kind.lower()):
        title = f"{kind}: {title}"
    if title or kind:
        _add_html(state, f"<{LABEL}>{html.escape(title or kind)}</{LABEL}>")


def _add_html(state: StateBlock, markup: str) -> None:
    state.push("html_block", "", 0).content = markup
