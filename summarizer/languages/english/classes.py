"""The classes of word and phrase that features count. Saved models rest on them as they are."""

import re

from summarizer.core.patterns import lazy_pattern

DISCOURSE_MARKERS = {
    # The sentence matters.
    "positive": """what's more, above all, moreover, furthermore, most importantly, in conclusion,
        in short, in summary, overall, significantly, notably, in particular, especially, indeed,
        in fact, crucially, the point is, to sum up, for the first time""",
    # It is an aside.
    "negative": """for example, for instance, incidentally, by the way, such as, in passing,
        to illustrate, in other words, that is to say, anyway, of course, perhaps, among others,
        and so on, needless to say""",
    "neutral": """also, meanwhile, then, in addition, similarly, likewise, at the same time,
        as well, besides, afterwards, later, elsewhere, again""",
    # It bears on what follows the marker.
    "right": """first of all, firstly, to begin with, secondly, finally, namely, as follows,
        in order to, according to, the following, specifically, with regard to, as for""",
    # It links what stands on both sides.
    "both": """that's why, that is why, because, therefore, however, but, although, as a result,
        consequently, nevertheless, on the other hand, whereas, thus, so that, despite, instead""",
}

# Named classes of words, since one flag for each word would be too sparse to learn from.
OPENING_CLASSES = {
    "the": "the",
    "a": "a an",
    "pronoun": "he she it they his her its their",
    "demonstrative": "this that these those",
    "first_person": "i we my our",
    "conjunction": "and but or so yet",
    "preposition": "in on at by for with after since under",
    "subordinator": "if when while although because as",
}
INNER_CLASSES = {
    "said": "said says told",
    "first_person": "i we my our me",
    "you": "you your",
    "third_person": "he she him his her",
    "negation": "not no never t",
    "modal": "will would could might may should",
    "relative": "which who",
    "quantity": "percent million billion",
    "weekday": "monday tuesday wednesday thursday friday saturday sunday today yesterday",
}

STYLE_CLASSES = {
    "personal": "i me my we our us you your",
    "pronouns": "he she him her his they them their it its",
    "reporting": "said says say told asked added",
    "present": "is are can may",
    "past": "was were had",
    "fillers": "um uh yeah okay mm oh",
}

WANTS_NUMBER = lazy_pattern(
    r"\b(?:when|(?:what|which) (?:year|date|century|decade|percent\w*|age|time)"
    r"|how (?:many|much|long|old|far|tall|high|large|big|often))\b"
)
WANTS_NAME = lazy_pattern(r"\b(?:who|whom|whose|where|name|named|called)\b")

LETTER_A = lazy_pattern(r"\w A\b")

# By its heading. The first class that fits counts.
SECTION_CLASSES = {
    name: lazy_pattern(rf"\b(?:{words})\b", re.I)
    for name, words in {
        "formality": "acknowledge?ments?|competing interests|conflicts? of interest|contributions"
        "|funding|abbreviations|supplementary|appendix|pre-publication|limitations|risk factors"
        "|legal proceedings|forward-looking|notes to|exhibits?|signatures?|certifications?"
        "|accounting|controls and procedures|disclaimer|contents|related work",
        "conclusion": "conclusions?|abstract|summary|highlights|key (?:messages|points|findings)"
        "|decisions?|recommendations|probable cause",
        "results": "results?|findings",
        "discussion": "discussion",
        "methods": "methods?|methodology|materials|experimental setup|statistic\\w*",
        "introduction": "introduction|background|overview",
    }.items()
}

# What a sentence does, as its words show.
CUE_CLASSES = {
    "statistic": "p ci vs versus sd",
    "comparison": "than differ similar compared between",
    "citation": "al",
    "hedge": "may might could would whether if",
    "negation": "no not never nor unless except t cannot",
    "example": "example instance see eg",
    "obligation": "shall must",
}
