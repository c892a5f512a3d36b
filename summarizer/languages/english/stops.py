"""The words by which a full stop is judged. A few abbreviations of other languages are here too."""

from summarizer.core.patterns import lazy_pattern
from summarizer.languages.english.words import word_set

BEFORE_NUMBERS = word_set("""
    abs approx art avg bzw ca ch chap circa eq eqs est ext figs incl max min nos nr núm para pág
    ref refs sec sect tab tel vol vols
""")
TITLES = word_set("assoc asst mr mrs atty capt cmdr dra hon insp mx prof rt sra srta supt")
CLAUSE_OPENERS = word_set("and but so then now okay well anyway also")

SPEECH_TAG = lazy_pattern(
    r"(?:[A-Z][\w.]* ){1,3}(?:said|asked|cried|replied|shouted|says|asks)\b[^\"“]{0,30}$"
)
NEVER_FINAL = word_set("cf e.g i.e vs")
# After one of these a single letter is a label, as in "vitamin D", and not an initial.
LETTERED = word_set("""
    annex appendix article band block category class column exhibit factor figure form grade group
    hepatitis level model option part phase plan schedule section series table type vitamin war
    zone
""")
# Even with no space before it, this opens a sentence. "After" need not, as in time.After, and the
# "If" of ast.If shows by the next word.
SENTENCE_OPENING = lazy_pattern(
    r"(?:Although|Because|But|During|He|However|Many|Most|Our|She|That|The|There|These|They|This"
    r"|We|You|Your|It (?:is|was|can|may|has|will)|(?:If|When) (?:you|your|the|an?|it|they|we|not)"
    r"|(?:For|In) (?:addition|example|some|most|many)|Some people|People with),?(?: |$)"
)
# The number with which a caption opens is no sentence.
CAPTION_LABEL = lazy_pattern(
    r"\s*(?:Table|Figure|Fig\.|Example|Listing|Exhibit) [A-Z]?[\d.-]{1,8}\. +"
)
# An apostrophe for what is left out, as in "the '90s", which opens no quotation.
ELISION = r"\d\ds?\b|(?i:tis|twas|em|n|cause|til|till|kay|bout|round)\b"
# These are whole words, unlike "Ill." and "Fed.".
NO_ABBREVIATIONS = ("arc", "art", "fed", "ill", "may", "May", "me", "miss", "no")
