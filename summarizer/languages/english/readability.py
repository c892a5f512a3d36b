"""What makes a sentence read badly out of its place. The word lists are English."""

import re

from summarizer.core.patterns import lazy_pattern
from summarizer.core.typography import ends_sentence
from summarizer.languages.english.words import STOP_WORDS, word_set

_PRONOUNS = "he she it they him her them his hers its their theirs this that these those such"
_CONNECTIVES = """
    accordingly additionally afterward afterwards again also alternatively and another anyway
    because besides both but consequently conversely earlier else finally further furthermore
    hence here however indeed instead later likewise meanwhile moreover neither nevertheless next
    nonetheless nor or others otherwise plus rather second secondly similarly so still then
    thereafter therefore third though thus which yet
"""
_LEANING_WORDS = word_set(f"{_PRONOUNS} {_CONNECTIVES}")
_LEANING_PHRASE = lazy_pattern(
    r"(?:for (?:example|instance|this|that)|in (?:addition|contrast|fact|turn|other words|response"
    r"|this|that|these|those|such)|as a result|at (?:the same|that|the) time|on the other hand"
    r"|by (?:contrast|then|comparison)|even so|since then|after (?:that|this|all)|the (?:latter"
    r"|other|same|rest)"
    r"|(?:part|some|one|many|most|all|none|each) of (?:them|these|those|this|it))\b"
    r"(?! (?:of|to)\b)",
    re.I,
)
_OWN_DOCUMENT = lazy_pattern(r"This (?:paper|study|work|article|Agreement|Policy|Lease|License)\b")
_FIRST_WORD = lazy_pattern(r"\W*([^\W\d]+)")
_PERSON = lazy_pattern(r"\b(?:he|she|him|his|her)\b")
_CAPITALISED = lazy_pattern(r"[A-Z][\w'’-]*")
_QUOTATION = lazy_pattern(r'"[^"]*"|“[^”]*”')
# "The victims sued" takes a story for granted that "The victims of the fire sued" does not.
_VAGUE_SUBJECT = lazy_pattern(
    r"The (?:two |three |new )?(\w+?)s?\b"
    r"(?! (?:of|for|in|on|at|by|to|from|that|who|which|against|between)\b| [A-Z])"
)
_VAGUE_NOUNS = word_set("""
    accident action agency agreement announcement attack bill boy case center change charge
    commission committee company couple deal decision device disease document drug effort event
    figure finding firm girl group idea incident issue judge law lawsuit letter man measure meeting
    men move official organization plan problem program project proposal report researcher result
    ruling source spokesman statement study suit survey suspect team victim woman
""")
_BACK_REFERENCE = lazy_pattern(r"(?:\S+ ){1,4}(?:also|however,|too,|they|their|these|those|them) ")
_POINTER = lazy_pattern(
    r" (?:th(?:ese|ose|is) (?!who|with|that|in|of|days|year|week|month|century|morning)"
    r"|(?<=The )following |(?<=According to )the [a-z]+,)"
)
_CREDIT_OPENING = lazy_pattern(
    r"By [A-Z][\w.]+ [A-Z][\w-]+(?:,? [A-Z][\w.]*| and| for)*\.?$|\[\w+'s Note"
    r"|\W*(?:(?:Photo|Image)s?:|(?:Read more|Click here|For more information|On the Net)\b)"
    r"|(?:Key ?[Ww]ords|Index Terms|General Terms)(?::|—| [A-Z])"
)
_CREDITS = ("contributed to this report", "contributed to this article", "can be reached at")
# Never in capitals, as "ER" is, and with a comma where the word has another sense.
_FILLERS = lazy_pattern(
    r"(?:(?:[Uu][mh]+|[Hh]mm|[Mm]m+ ?- ?hmm|'[Kk]ay|[Oo]kay|[Aa]lright|[Aa]nyway|[Yy]eah"
    r"|(?:[Ee]r|[Aa]h|[Oo]h|[Mm]m+|OK|[Oo]k|[Aa]ll right|[Rr]ight|[Ww]ell|[Ss]o|[Aa]lso|I mean"
    r"|[Yy]ou know)(?= ?,)"
    r"|[Ss]o(?= (?:I|we|you|he|she|it|they|the|this|there|if|u[mh]|basically)\b)"
    r"|(?:[Aa]nd|[Bb]ut)(?! (?:for|not|no|neither|nor)\b))(?![\w/-])[\s,]+)+(?=\w)"
)
_LINKS = lazy_pattern(
    r"(?:(?:And|But)(?! (?:for|not|no|also|so|yet|then|neither|nor)\b)|(?:Additionally|Also"
    r"|Furthermore|However|In addition|In fact|Indeed|Meanwhile|Moreover|Still),) (?=\w)"
)
_COURTESY = lazy_pattern(
    r"(?:Thanks|Thank you|Good (?:morning|afternoon|evening)|Hi|Hello)\b(?! to\b)[^?]{0,70}$"
)
_SELF = lazy_pattern(
    r"\b(?:[Ww]e|[Oo]ur|us|I|[Mm]y|[Tt]he (?:Company|Group|Bank|Fund|Tenant|Landlord|Supplier)"
    r"|[Tt]his (?:[Aa]greement|[Pp]olicy|[Rr]eport|[Cc]ontract|[Ll]ease|paper|study))\b"
)
_NAME = lazy_pattern(
    r" (?!(?:January|February|March|April|May|June|July|August|September|October|November"
    r"|December|Q\d|FY)\b)[A-Z]"
)
_GLOSSARY_ENTRY = lazy_pattern(r"(?:^|; )[A-Z]\w{1,7}(?: ?[=:,] |-)[A-Za-z]{3}")
_FEWEST_ENTRIES = 4
_NAME_WINDOW = 20_000
_OF_HEADING = lazy_pattern(
    r"(?:The (?:default|valid range|(?:minimum|maximum) (?:value )?is)(?: value| setting)?"
    r"(?= is\b|(?<=is) )|Defaults?(?::| to| is)|(?:Specifies|Sets|Controls|Enables|Returns"
    r"|Determines|Causes|Selects) [a-z]|(?:\w+ ){0,2}[Tt]his (?:parameter|option|setting|flag"
    r"|function|method|variable|directive|property)\b)"
)


def opening_to_skip(sentence: str, is_speech: bool) -> int:
    """The length of an opening "However," or, in speech, "Um, so,". The claim stands without it."""
    match = (_FILLERS if is_speech else _LINKS).match(sentence)
    return match.end() if match and sentence.count(" ", match.end()) >= 4 else 0


def leans(sentence: str) -> bool:
    """Whether a sentence opens in a way that only makes sense after the one before it."""
    first = _FIRST_WORD.match(sentence)
    if first and first[1].lower() in _LEANING_WORDS:
        # "IT" and "US" are names.
        is_name = first[1].isupper() and not sentence.isupper()
        return not (is_name or _OWN_DOCUMENT.match(sentence))
    return bool(first and _LEANING_PHRASE.match(sentence, first.start(1)))


def lacks_its_person(sentence: str) -> bool:
    """Whether a "he" comes before any name, or a quotation has no speaker."""
    narration = _QUOTATION.sub("", sentence) if sentence[0] in '"“' else sentence
    if len(narration) < 3 <= len(sentence):
        return True
    pronoun = _PERSON.search(narration, 0, 60)
    if not pronoun:
        return False
    before = narration[: pronoun.start()]
    names = [word for word in _CAPITALISED.findall(before) if word.lower() not in STOP_WORDS]
    return not names and (pronoun[0] in ("he", "she") or before.count(" ") < 3)


def is_vague(sentence: str, query: str) -> bool:
    """Whether a sentence probably points back at something that the query does not name."""
    subject = _VAGUE_SUBJECT.match(sentence)
    if subject and subject[1] in _VAGUE_NOUNS:
        return subject[1] not in query.lower()
    return bool(_BACK_REFERENCE.match(sentence) or _POINTER.search(sentence, 0, 90))


def is_broken(sentence: str) -> bool:
    """Whether a sentence is half of a quotation or aside, leads into a list, or is a credit."""
    straight = sentence.count('"')
    curly = sentence.count("“") + sentence.count("”") + sentence.count("„")
    return bool(
        (straight + curly) % 2
        or (straight and sentence[0] != '"' and sentence[sentence.index('"') - 1] in ".,!?")
        or sentence.startswith('" ')
        or sentence.endswith(":")
        or sentence.count("``") > sentence.count("''")
        or sentence.count("«") != sentence.count("»")
        or sentence.count("(") != sentence.count(")")
        or sentence.count("[") != sentence.count("]")
        or is_credit(sentence)
    )


def is_credit(sentence: str) -> bool:
    """Whether a sentence is a byline, a photo's credit or a list of keywords."""
    return bool(_CREDIT_OPENING.match(sentence)) or any(map(sentence.__contains__, _CREDITS))


def is_glossary(sentence: str) -> bool:
    """Whether a sentence only spells out abbreviations, as in "BP = blood pressure; ..."."""
    return ";" in sentence and len(_GLOSSARY_ENTRY.findall(sentence)) >= _FEWEST_ENTRIES


def is_fragment(sentence: str) -> bool:
    """Whether a sentence is unfinished, an aside, or asks rather than tells."""
    return (
        not ends_sentence(sentence)
        or sentence[0] in "([.,;-—"
        or sentence[:3].islower()
        or sentence.rstrip("\"”'").endswith("?")
    )


def is_courtesy(sentence: str) -> bool:
    """Whether a spoken sentence only greets or thanks."""
    return bool(_COURTESY.match(sentence))


def speaks_of_itself(sentence: str) -> bool:
    """Whether a sentence says "we" or "the Company", so that only its source tells who is meant."""
    return bool(_SELF.search(sentence) and _SELF.search(_QUOTATION.sub("", sentence)))


def has_only_figures(sentence: str) -> bool:
    """Whether a sentence gives a figure, and no name that it belongs to."""
    return not _NAME.search(sentence) and any(map(str.isdigit, sentence))


def bare_surnames(sentence: str, document: str, start: int) -> set[str]:
    """The surnames in a sentence that its document, before `start`, gave with a first name."""
    found = set()
    for match in _CAPITALISED.finditer(sentence):
        name = match[0].removesuffix("'s").removesuffix("’s")
        if len(name) < 3 or name.lower() in STOP_WORDS or not _stands_alone(sentence, match):
            continue
        earlier = document.find(f" {name}", max(0, start - _NAME_WINDOW), start)
        if earlier > 0 and _ends_in_first_name(document[max(0, earlier - 30) : earlier]):
            following = document[earlier + len(name) + 1 : earlier + len(name) + 3]
            if not following[:1].isalpha() and not following.strip()[:1].isupper():
                found.add(name)
    return {name for name in found if not introduces(sentence, name)}


def introduces(sentence: str, surname: str) -> bool:
    """Whether a sentence gives a surname with a first name or title."""
    place = sentence.find(f" {surname}")
    return place > 0 and _ends_in_first_name(sentence[:place])


def _stands_alone(sentence: str, name: re.Match[str]) -> bool:
    after = sentence[name.end() : name.end() + 2]
    before = sentence[max(0, name.start() - 4) : name.start()]
    return not (after[:1] == " " and after[1:].isupper()) and before.lower() != "the "


def _ends_in_first_name(text: str) -> bool:
    word = text.rpartition(" ")[2].rpartition("\n")[2]
    is_initial = len(word) == 2 and word[1] == "."
    return word[:1].isupper() and (
        is_initial or (word.isalpha() and word.lower() not in STOP_WORDS)
    )


def leaves_subject_to_heading(sentence: str) -> bool:
    """Whether a sentence is about whatever its heading names, as in a reference manual."""
    return bool(_OF_HEADING.match(sentence))
