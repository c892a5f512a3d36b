"""English word lists."""

import re

from summarizer.core.patterns import lazy_pattern


def word_set(words: str) -> frozenset[str]:
    """The words of a block of text."""
    return frozenset(words.split())


# Function words only. The usual lists also hold words such as "fire" and "system", which people
# search for. The single letters are what is left of contractions after tokenizing.
STOP_WORDS = word_set("""
    a about above across after again against all almost along already also although always am
    among an and another any anyone anything are aren around as at be because been before being
    below between both but by can cannot could couldn d did didn do does doesn doing don done down
    during each either else etc even ever every few for from further had hadn has hasn have haven
    having he her here hers herself him himself his how however i if in into is isn it its itself
    just ll m many may me might more most much must my myself neither no nor not now of off often
    on once only onto or other others our ours ourselves out over own per perhaps quite rather re
    really s same shall she should shouldn since so some someone something still such t than that
    the their theirs them themselves then there therefore these they this those though through
    thus to too toward towards under until up upon us ve very via was wasn we were weren what
    whatever when where whereas whether which while who whom whose why will with within without
    would wouldn yet you your yours yourself yourselves
    ah eh er gonna hmm huh kay mm oh ok okay uh um wanna yeah yep yes
""")

# Words with which people ask, and which say nothing about the subject.
REQUEST_WORDS = word_set("""
    according article aspect brief briefly concerning describe description detail discuss
    discussed discussion document example explain general gist give happen identify include
    including information key kind list main meeting mention note outline overall overview please
    plot point provide regarding relationship report said say setting significance story summarise
    summarize summary talk tell text think thought topic type whole
""")

FINITE_VERBS = word_set("is are was were has have had will would must should cannot")
CLAUSE_VERBS = FINITE_VERBS | word_set("agrees can could did does means shall")
SUBJECTS = word_set("he it she there they we you")
NEGATION = lazy_pattern(r"\b(?:no|not|never|none|neither|cannot)\b|n['’]t\b", re.I)
ALSO_NOUNS = word_set("being can down might must will")
DETERMINERS = word_set("a an the its our their your")
NOUN_LINKS = word_set("and for of or")
QUESTION_WORDS = word_set("what why how when where who which")
# No heading or finished line ends in one of these.
UNFINISHED = word_set("a an and as at by for from in into of on or than that the to with")
# A number that follows one of these belongs to it, even on the next line.
BEFORE_ITS_NUMBER = lazy_pattern(
    r"(?:\b(?:in|see|and|of|from|to) |\()(?:Table|Figure|Fig\.?|Section|Chapter)s?$"
)
# In a label or a heading, these turn what stands under it into its opposite.
QUALIFIER = lazy_pattern(
    r"\b(?:myths?|false|untrue|wrong|incorrect|misleading|misconceptions?|rumou?rs?|hoax|fiction"
    r"|fake|debunked|unproven|unconfirmed|unverified|alleged|allegations?|retracted|withdrawn"
    r"|rejected|never|not|don['’]?ts?|avoid|mistakes?|prohibited|forbidden|banned|excluded"
    r"|exclusions?|deprecated|obsolete|unsupported|bad)\b",
    re.I,
)
# A sentence with a full stop can still lead into a list or a table.
POINTS_AHEAD = lazy_pattern(r"\b(?:following|as follows|below|these steps)\b")
# How a contract passes from its preamble to its clauses. It says nothing about any of them.
PREAMBLE_END = lazy_pattern(
    r"\bagree[sd]?(?: as follows| to the following(?: terms(?: and conditions)?)?)?[:.]$", re.I
)
TOTAL = lazy_pattern(r"(?:sub)?total\b", re.I)

# At a line's end, a hyphen after or before one of these is part of the word.
COMPOUND_STARTS = word_set("""
    anti cross eighty fifty first five forty four full half high ill large long low ninety non one
    right second self semi seventy short sixty small third thirty three twenty two well world
""")
COMPOUND_ENDS = word_set("based called driven free known level like old related scale term year")


def looks_like_title(text: str) -> bool:
    """Whether every word that a title would capitalise has its capital."""
    words = text.split(maxsplit=20)
    return not text[:1].islower() and not any(
        word[0].islower() and word not in STOP_WORDS for word in words
    )
