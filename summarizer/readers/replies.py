"""Tells what the sender of a message wrote from what is quoted, signed or appended."""

import re

from summarizer.readers.paragraphs import has_full_stop

_RULE = r"[-_ ]*+"
_ORIGINAL = re.compile(
    rf"{_RULE}(?:original message|ursprüngliche nachricht|message d'origine"
    rf"|mensaje original){_RULE}",
    re.I,
)
_FORWARDED = re.compile(
    rf"{_RULE}(?:(?:begin )?forwarded message:?|weitergeleitete nachricht|message transféré"
    rf"|mensaje reenviado){_RULE}",
    re.I,
)
_SENDER = re.compile(r"\*?(?:From|Von|De|Da|Van) ?:")
_FIELD = re.compile(
    r"\*?(?:From|Sent|Date|To|Cc|Bcc|Reply-To|Subject|Importance|Attachments|Von|Gesendet|Datum|An"
    r"|Betreff|De|Envoyé|À|Objet|Enviado(?: el)?|Para|Asunto|Fecha|Da|Inviato|A|Oggetto|Van"
    r"|Verzonden|Aan|Onderwerp) ?:"
)
_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Il|Op|Em) (?=.*\d).*\b(?:wrote|a écrit|escribió|ha scritto|escreveu"
    r"|(?:schrieb|schreef) [^:]{1,150}) ?:"
)
_SIGNATURE = re.compile(r"--|Sent from my .{1,40}|Get Outlook for .{1,80}")
_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|warm|with) )?(?:regards|wishes)[,.]?|(?:best|cheers|(?:many )?thanks"
    r"|thank you|(?:yours )?sincerely|yours(?: truly| faithfully)?|cordialement|saludos),"
    r"|(?:mit freundlichen|viele|beste) grü(?:ß|ss)en?,?",
    re.I,
)
_DISCLAIMER = re.compile(
    r"\W{0,5}(?:(?:confidentiality notice|disclaimer):"
    r"|(?:this|the information (?:contained )?in this) "
    r"(?:e-?mail|message)\b.{0,120}\b(?:intended (?:solely |only )?for the|privileged"
    r"|(?:attachments?|files|it)\)? (?:is|are|may be|may contain) confidential)"
    r"|you (?:are receiving|received) this (?:e-?mail|message) because|to unsubscribe\b)",
    re.I,
)
_OUTLOOK_RULE = "_" * 20
_LONGEST_MARKER = 250
_SIGNATURE_LINES = 10
_DEEPEST_FORWARD = 10


def own_words(body: str, is_forward: bool = False) -> str:
    """A message without earlier ones and signatures. What it forwards counts as its own."""
    lines = body.splitlines()
    kept: list[str] = []
    for _ in range(_DEEPEST_FORWARD):
        end = next((n for n in range(len(lines)) if _opens_earlier_message(lines, n)), len(lines))
        own = _without_signature(_without_quotes(lines[:end]))
        kept += [*own, ""]
        is_marked = end < len(lines) and bool(_FORWARDED.fullmatch(lines[end].strip("> ")))
        is_bare = not any(map(str.strip, kept))
        if not (is_marked or is_forward or is_bare):
            break
        # With no marker, what is forwarded stands behind ">" marks.
        earlier = lines[end:] or [line for line in lines if line.startswith(">")]
        lines, is_forward = _earlier_message(earlier), False
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def _opens_earlier_message(lines: list[str], n: int) -> bool:
    line = lines[n].strip()
    if len(line) > _LONGEST_MARKER:
        return False
    if _SENDER.match(line):
        return sum(bool(_FIELD.match(later.strip())) for later in lines[n + 1 : n + 7]) >= 2
    if _ORIGINAL.fullmatch(line) or _FORWARDED.fullmatch(line.lstrip("> ")):
        return True
    # Where the quotation is marked line by line, the sender may have answered below it.
    length = _attribution_length(lines, n)
    return length > 0 and not _quote_follows(lines, n + length)


def _attribution_length(lines: list[str], n: int) -> int:
    """How many lines an "On Monday, Ann wrote:" that starts here takes."""
    for length in (1, 2):
        text = " ".join(map(str.strip, lines[n : n + length]))
        if len(text) <= _LONGEST_MARKER and _ATTRIBUTION.fullmatch(text):
            return length
        if has_full_stop(text):
            break
    return 0


def _quote_follows(lines: list[str], n: int) -> bool:
    return "".join(lines[n : n + 3]).lstrip().startswith(">")


def _without_quotes(lines: list[str]) -> list[str]:
    kept, resume = [], 0
    for n, line in enumerate(lines):
        resume = max(resume, n + _attribution_length(lines, n))
        introduces = line.rstrip().endswith(("wrote:", "writes:")) and _quote_follows(lines, n + 1)
        is_quoted = n < resume or introduces or line.lstrip().startswith(">")
        kept.append("" if is_quoted or line.startswith(_OUTLOOK_RULE) else line)
    return kept


def _without_signature(lines: list[str]) -> list[str]:
    for n, line in enumerate(lines):
        opens_paragraph = n == 0 or not lines[n - 1].strip()
        if _SIGNATURE.fullmatch(line.strip()) or (
            n > 0 and opens_paragraph and _DISCLAIMER.match(" ".join(lines[n : n + 3]))
        ):
            lines = lines[:n]
            break
    filled = [n for n, line in enumerate(lines) if line.strip()]
    for n in reversed(filled[1:][-_SIGNATURE_LINES:]):
        if _SIGN_OFF.fullmatch(lines[n].strip()):
            return lines[:n]
        if has_full_stop(lines[n]) and len(lines[n].split()) > 5:
            break
    return lines


def _earlier_message(lines: list[str]) -> list[str]:
    """The body of a forwarded message, without its marker, its headers and one level of ">"."""
    lines = [line[1:].removeprefix(" ") if line.startswith(">") else line for line in lines]
    start, in_headers = 0, False
    for line in map(str.strip, lines):
        is_marker = _ORIGINAL.fullmatch(line) or _FORWARDED.fullmatch(line)
        # A long list of recipients runs over several lines.
        in_headers = bool(_FIELD.match(line)) or (in_headers and "@" in line)
        if line and not (is_marker or in_headers or _attribution_length([line], 0)):
            break
        start += 1
    return lines[start:]
