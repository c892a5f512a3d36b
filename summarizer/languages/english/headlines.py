"""The sentences with which papers, reports and meetings give their own main point."""

from summarizer.core.patterns import lazy_pattern

# A headline has one of these words, which spares most sentences the pattern.
CUES = """
    agreed approved conclude conclusion decided demonstrates income introduce lowered present
    profit propose raised resolved revenue sales shows summary voted
"""
_BODY = (
    r"(?:[Ww]e|[Tt]he (?:[A-Z]\w+ ){0,3}(?i:committee|board|council|meeting|group|team|[A-Z]{3,5}))"
)
HEADLINE = lazy_pattern(
    r"^In (?:conclusion|summary),|^In this (?:paper|work|study),? we (?:propose|present|introduce)"
    r"|^We (?:propose|present|introduce|conclude)\b|^(?:This|Our) study (?:shows|demonstrates)"
    rf"|^(?:(?:[\w’']+ ){{0,9}}[\w’']+, )?(?:[Tt]oday,? )?{_BODY} "
    r"(?:today |has |have |then |unanimously )?"
    r"(?:decided|voted|agreed|resolved|approved|raised|lowered) (?:to|on|that|the|its|by|\d)"
    r"|^(?:Our |(?:The )?\w+['’]s )?(?:[Tt]otal )?(?i:net sales|revenues?|net income|profit) "
    r"(?:for (?:\w+ ){2,8})?"
    r"(?:was|were|increased|decreased|grew|rose|fell) [^.]{0,30}\d"
)
