"""The words by which a transcript is known."""

import re

from summarizer.languages.english.words import QUALIFIER, word_set

FORMS_OF_ADDRESS = "mr|mrs|ms|dr|prof|sen|rep|gov|chairman|chairwoman|senator|secretary|justice"
PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Ll]et's|[Yy]es|[Ii]ch|[Ww]ir|[Jj]e|[Nn]ous|[Yy]o)\b")

_TITLES = word_set(f"""
    {FORMS_OF_ADDRESS.replace("|", " ")} chair councillor governor host interviewer judge mayor
    moderator operator president speaker vice witness
""")
_LABELS = word_set("""
    action address advantage after amount appendix article attention author before benefit cause
    caution cc chapter con cost danger date deadline default description disadvantage do error
    evidence example explanation fact figure finding fix from goal hint important input issue item
    location name nb note notice output parameter part price priority pro problem ps purpose re
    reality reason recommendation remedy result return right risk rule section solution source
    status step subject summary symptom table time tip title to total true truth type update usage
    value verdict since see overrides throws url version warning correct good
""")


def is_no_name(label: str) -> bool:
    """Whether a label says what its text is, as "Warning" and "Myth" do, and not who says it."""
    first = label.partition(" ")[0].lower()
    return first in _LABELS or first.removesuffix("s") in _LABELS or bool(QUALIFIER.match(label))


def has_title(name: str) -> bool:
    """Whether a name opens with an office or a form of address."""
    return name.partition(" ")[0].rstrip(".").lower() in _TITLES
