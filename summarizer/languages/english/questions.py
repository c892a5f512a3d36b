"""How people ask in English, and what an answer of each type looks like."""

import re

from summarizer.core.patterns import lazy_pattern
from summarizer.languages.english.words import word_set

MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
QUARTERS = ("first", "second", "third", "fourth")
_MONTH = "|".join(month.title() for month in MONTHS)
DATE = lazy_pattern(
    rf"(?:\b\d\d?(?:st|nd|rd|th)? )?\b(?P<month>{_MONTH})(?: \d\d?(?:st|nd|rd|th)?)?,? "
    r"(?P<year>(?:19|20)\d\d)\b"
)
PERIOD = lazy_pattern(rf"\b(?:(?:{'|'.join(QUARTERS)})[ -])?quarter\b")
# The month, which is otherwise a stop word.
MAY = lazy_pattern(r"(?<=\w )May\b|\bmay(?= \d)|(?<=\bin )may\b")

# Not a rate, as in "What is paid each month?".
EACH = lazy_pattern(
    r"\beach (?!(?:hour|day|week|month|quarter|year|time|other|of)\b)\w+(?:['’]s)?", re.I
)
LATEST = lazy_pattern(
    r"\b(?:latest|most recent(?:ly)?|newest|(?:last|current) (?=quarter|meeting|release|version"
    r"|report|filing|briefing|press|call|update|edition))",
    re.I,
)
_ASKING = "what|when|who|whom|whose|how|why|where|which|is|are|was|were|does|do|did|can|will|by how"
# What stands between the two parts of a question.
SECOND_PART = lazy_pattern(rf"(?:,? and|[?;]) +(?=(?:{_ASKING})\b)", re.I)
ASKS = lazy_pattern(rf"^\W*(?:{_ASKING}|has|have|should|could|would|am)\b|\?", re.I)

_NUMBER_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|sixty|ninety"
    "|hundred|thousand|million|billion|half|dozen|zero"
)
# For each type: how it is asked for, and how it is given.
ANSWER_TYPES = {
    name: (lazy_pattern(asked, re.I), lazy_pattern(given))
    for name, asked, given in (
        (
            "quantity",
            r"\bhow (?:many|much|long|old|far|tall|high|low|large|big|often|fast|soon|quickly)\b"
            r"|\b(?:number|size|amount|rate|percent\w*|share|limit|maximum|minimum|max|total"
            r"|price|cost|fee|age|population|default)\b",
            rf"\d|\b(?:{_NUMBER_WORDS})\b",
        ),
        (
            "money",
            r"\bhow much\b|\b(?:price|cost|fee|pay|paid|spen[dt]|revenue|sales|owes?|worth)\b",
            r"[$€£¥] ?\d|\d ?(?:million|billion|dollars|euros|pounds)|\d \| ",
        ),
        (
            "time",
            r"\bwhen\b|\b(?:what|which) (?:year|date|day|month|century|decade|time)\b"
            r"|\bhow (?:long|soon|often|quickly)\b|\bdeadline\b",
            rf"\b(?:1\d|20)\d\ds?\b|\b(?:{_MONTH}|century|(?:second|minute|hour|day|week|month|year)s?)\b",
        ),
        ("name", r"\b(?:who|whom|whose|name|named|called)\b", r" [A-Z]\w+ [A-Z]\w|\bby [A-Z]"),
        (
            "place",
            r"\bwhere\b|\b(?:what|which) (?:city|country|state|town|place)\b",
            r"\b(?:in|at|near|from|to) (?:the )?[A-Z]|\blocated\b|\w/\w",
        ),
        (
            "reason",
            r"\bwhy\b|\b(?:cause[sd]?|reasons?|drove|driving|behind|purpose)\b",
            r"\b(?:because|due to|driven by|result(?:ed)? (?:of|from)|caused?|so that|in order to"
            r"|reason|since|reflect\w*|to (?:avoid|prevent|ensure))\b",
        ),
        (
            "method",
            r"\bhow (?:do|can|to|should|would)\b"
            r"|\b(?:which|what) (?:option|command|setting|flag)\b",
            r"\b(?:[Uu]se|[Ss]et|[Rr]un|you can|[Cc]lick|by \w+ing)\b|^To |\w_\w| --?\w|\w\(",
        ),
        (
            "definition",
            r"^what(?: is|['’]s| are) (?:an? )?\S+(?: \S+)?$"
            r"|\b(?:mean|meaning|defin\w+|stand for)\b",
            r"\b(?:(?:is|are) (?:an?|the)|means|refers? to|defined|known as)\b",
        ),
        (
            "problem",
            r"\b(?:problems?|challeng\w+|difficult\w+|limitations?|drawbacks?|shortcomings?|gaps?"
            r"|weakness\w*|obstacles?|motivat\w+|wrong|downsides?|hard)\b",
            r"\b(?:[Hh]owever|[Uu]nfortunately|[Dd]espite|[Aa]lthough|but|lack\w*|limit(?:ed|ation)\w*"
            r"|challeng\w+|difficult\w*|problem\w*|suffer\w*|fail\w*|cannot|ignor\w+|expensive"
            r"|[Ee]xisting|remains?|little)\b",
        ),
        (
            "proposal",
            r"\b(?:propos\w+|approach\w*|methods?|solutions?|techniques?|contribut\w+|solve[sd]?"
            r"|tackle[sd]?|suggest\w*|recommend\w*)\b",
            r"\b(?:(?:[Ww]e|I) (?:\w+ )?(?:propose|present|introduce|develop|design|suggest)"
            r"|[Oo]ur (?:approach|method|model|solution)|[Tt]o (?:address|solve|tackle|this end)"
            r"|recommend\w*|novel)\b",
        ),
        (
            "outcome",
            r"\b(?:results?|findings?|outcomes?|conclu\w+|achieve\w*|perform(?:s|ed)?|how well"
            r"|(?:did|do) (?:\w+ ){1,2}(?:find|show))\b",
            r"\b(?:[Rr]esults?|[Ee]xperiment\w*|show(?:s|ed|n)?|demonstrat\w+|outperform\w*"
            r"|achiev\w+|found|improv\w+|conclude\w*|significant\w*)\b",
        ),
        (
            "rule",
            r"^(?:can|may|must|am|do (?:i|we)|should|is it)\b|\b(?:allowed|shall|may)\b",
            r"\b(?:may|must|shall|can|cannot|not|allow\w*|prohibit\w*|permit\w*|requir\w+)\b",
        ),
    )
}
ASPECTS = ("problem", "proposal", "outcome")
# The words with which a text states its own point, or the gap that it fills.
CLAIMS = lazy_pattern(
    r"\b(?:[Ww]e (?:propose|present|introduce|describe|show|find|found|develop|use)"
    r"|[Tt]his (?:paper|work|study)|[Oo]ur (?:results|approach|method|model|experiments))\b"
)
FINDINGS = lazy_pattern(
    r"\b(?:significant\w*|outperform\w*|improv\w+|compared (?:to|with)|(?:higher|lower) than"
    r"|increased|decreased)\b|\b[Pp] ?[<=>]"
)
FINDINGS_HEADING = lazy_pattern("result|abstract|finding|summary", re.I)
# For each manner of asking, its words. Some call for an account, and some for one fact.
MANNERS = {
    name: lazy_pattern(pattern, re.I)
    for name, pattern in {
        "account": r"\b(?:summar\w+|describe|discuss\w*|explain|overview|outline|tell me about)\b",
        "story": r"\b(?:plot|story|setting|significance|relationship|happens|role|character\w*)\b",
        "opinion": r"\b(?:think|thought|opinions?|views?|sa(?:y|id) (?:about|on)|talk\w* about)\b",
        "open": r"\b(?:information|treat\w+|symptoms?|causes|effects?|risks?|benefits|diagnos\w+"
        r"|prevent\w*|cures?|options|ways|problems|issues|complain\w*|reactions?|themes)\b",
        "fact": r"^(?:when|where|who|which|how (?:many|much|long|old|often|big))\b",
        "yes_no": r"^(?:is|are|was|were|do|does|did|can|will|has|have|should|am|could)\b",
        "why": r"^why\b",
        "personal": r"\b(?:i|my|me|we|our)\b",
    }.items()
}
# Words of everyday asking. That a document lacks one says nothing of its subject.
PLAIN_WORDS = word_set("""
    actually anybody big bigger biggest came come exactly get gets getting go goes going got kind
    know latest let like look lot made make mean need newest okay people put recent somebody
    stuff supposed take thing things took try want way went work
""")
