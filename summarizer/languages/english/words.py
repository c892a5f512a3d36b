"""English word lists."""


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
