import json

import pytest

from summarizer import Document, SummarizerError, split_sentences


def texts(text, language="en"):
    return [span.text for span in split_sentences(text, language)]


# A "|" marks each boundary, and is taken out before splitting.
@pytest.mark.parametrize(
    "marked",
    [
        "Prof. Ames met Lt. Col. Boyd at 9 a.m. on Monday. |They left together.",
        "J. R. Hale weighed ca. 30 samples. |See vol. 2 for the rest.",
        "The U.S. Senate met. |It rose early.",
        "Several Quercus spp. grow here. |None is rare.",
        "Do as you may. |The rest will wait.",
        "It costs $4.50 at shop.example.org. |Version 3.11.2 is out.",
        "Call System.Console to print. |Open https://example.org/a?Page=2 first.",
        'She said, "Stop. Wait for me." |Nobody did.',
        '"Look out!" Boyd shouted. |The mast fell.',
        "He left (as he had at noon.) |Ames, of Acme (now Apex Inc.) Holdings, stayed.",
        '"Why now?" he asked. |Nobody knew.',
        'The plank is 6" wide. |A 3" nail holds it.',
        "(This part was lost.) |The rest survives.",
        "Hart et al. [12] saw the same.[3] |Others did not.",
        "The tide turned.|Boats left at once.|Did any stay?|None did.",
        "We left. |It was late.|The tide turned.|Boats left at once.|A gull stayed on.",
        "It is done. |Call os.Exit or fmt.Println to stop. |Use bytes.Reader for the rest.",
        "Use System.Console or Microsoft.Extensions to print.",
        "Wipe the lens.|If you see dust, blow it off.",
        "The glue sets overnight.|It is then safe to sand.",
        "Each branch is an ast.If node with a body.",
        "Call time.After to wait. |Then call os.Exit to stop.",
        "Table 1.6. The fares for adults. |See Table 2. |It has the rest.",
        "They sailed to Lisbon.|The wind held.",
        "The soil is low in vitamin D. |Growers add it. |So did I. |We asked Mr. He about it.",
        "The '90s were dry. |Farmers left. |The teachers' union grew.",
        "Get 'em out. |Nobody came. |Ames' car left.",
        "He said, 'Stop. Wait for me.' |Nobody did.",
        "Salt eats the rails.12 |Paint slows rust.13,14 |Oil does too.¹⁵ |It rose by 5%.7 |No.",
        'He said "it was grave."[12] |"Go!"[2] |It fell.[citation needed] |It stayed.',
        "Install 3.X.0 or later. |Call os.Exit to stop.",
        "It keeps ten links. (Default 10) |It drops the rest.",
        "we met at noon. |nothing was agreed.",
        "The lab closed. |mRNA work moved upstairs.",
    ],
)
def test_boundaries(marked):
    assert texts(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Pack well.\n- Take a warm coat\n* Bring dry socks\n• Carry a map",
            ["Pack well.", "Take a warm coat", "Bring dry socks", "Carry a map"],
        ),
        (
            "a) Open the valve.\nb) Wait an hour.\n(3) Close it.",
            ["Open the valve.", "Wait an hour.", "Close it."],
        ),
        (
            "The fares are in Table\n4. They rose in May.",
            ["The fares are in Table 4.", "They rose in May."],
        ),
        (
            "Rules apply. • Keep dogs on a lead • Shut every gate",
            ["Rules apply.", "Keep dogs on a lead", "Shut every gate"],
        ),
        (
            "1. Pour the oil into\n   a clean pan.\n2. Heat it.",
            ["Pour the oil into a clean pan.", "Heat it."],
        ),
        (
            "Results\nThe yield doubled.\nNext steps\nWe will plant more.",
            ["The yield doubled.", "We will plant more."],
        ),
        (
            "# Why it failed.\n\nThe seal leaked.\n\nCosts\n=====\n\nRepairs were cheap.",
            ["The seal leaked.", "Repairs were cheap."],
        ),
        (
            "The new pumping station will be opened by the mayor on May\n"
            "12. Everyone in the town is invited to come along and watch.",
            [
                "The new pumping station will be opened by the mayor on May 12.",
                "Everyone in the town is invited to come along and watch.",
            ],
        ),
        (
            "The parcel went by sea, and was last seen in the port of\nGenoa in June.",
            ["The parcel went by sea, and was last seen in the port of Genoa in June."],
        ),
        (
            "The mill stood by the river for two hundred years,\n\nuntil the flood.",
            ["The mill stood by the river for two hundred years, until the flood."],
        ),
        (
            "It set a record on several\fUK circuits that year.",
            ["It set a record on several UK circuits that year."],
        ),
        (
            "The ﬁrst ﬂoor needs reno-\nvation by a well-\nknown firm.",
            ["The first floor needs renovation by a well-known firm."],
        ),
        (
            "A three-\nway x-\nray of the COVID-\n19 ward.",
            ["A three-way x-ray of the COVID-19 ward."],
        ),
        (
            "\ufeffThe\xa0ro\u200bof was re\xadbuilt.\u200b It\u202e holds.",
            ["The roof was rebuilt.", "It holds."],
        ),
        ("\x1b[32mThe build passed.\x1b[0m", ["The build passed."]),
        (
            "OSLO, Norway (AP) -- The talks ended.\n\nLIMA — A strike began.",
            ["The talks ended.", "A strike began."],
        ),
        (
            "NATO — Europe's main alliance — met today.",
            ["NATO — Europe's main alliance — met today."],
        ),
        (
            "Shop | Help | Log in\n\nWe use cookies to improve this site. You can opt out.\n\n"
            "The cookies sold out.\n\nCopyright 2021 Acme.",
            ["The cookies sold out."],
        ),
        (
            "Sales rose.\n\nYear\tUnits\tShare\n2021\t410\t12%\nNorth 4.5 6.1\n\nCosts fell.",
            ["Sales rose.", "Costs fell."],
        ),
        (
            "Run it.\n\n```\nprint('Hello there.')\n```\n\nIt prints.",
            ["Run it.", "print('Hello there.')", "It prints."],
        ),
        (
            "Bees dance.\n\nReferences\n\nLund, K. (2004). On bees. Oslo Press.\n\n"
            "[2] A. Roy. Hives. 1999.",
            ["Bees dance."],
        ),
        ("Friday works.\n\n> Is Tuesday free?\n> Let me know.", ["Friday works."]),
        (
            "Crop Report\nOats did well. The barley was cut in the\n- 1 -\n\f"
            "Crop Report\nsecond week. Rye failed.\n- 2 -\n",
            ["Oats did well.", "Rye failed."],
        ),
        (
            "The launch was moved to June\n\nPlease tell your teams.",
            ["The launch was moved to June", "Please tell your teams."],
        ),
        (
            "Order more paper\nCall the plumber today",
            ["Order more paper", "Call the plumber today"],
        ),
        ("Do this: 1. Lift the lid. 2. Add salt.", ["Do this:", "Lift the lid.", "Add salt."]),
        ("II. Its scope\n\nA. The law holds.\nB. It is old.", ["The law holds.", "It is old."]),
        ("Your privacy counts. We use cookies here.\n\nThe dam opened.", ["The dam opened."]),
        ("Hi all,\n\nIt is fixed.\n\nBest regards,\nthe team", ["It is fixed."]),
        (" \n---\n12\n", []),
    ],
)
def test_layout(text, expected):
    assert texts(text) == expected
    assert texts(text.replace("\n", "\r\n")) == expected


def test_offsets_tell_repeats_apart():
    assert [(s.start, s.end) for s in split_sentences("It rang.\r\nIt rang.")] == [(0, 8), (10, 18)]


def test_every_sentence_of_a_turn_knows_its_speaker():
    text = "[00:01] HOST: Welcome back. We start now.\n[00:09] Dr. Oak: I agree\nHOST: Good."
    assert [(s.speaker, s.text) for s in split_sentences(text)] == [
        ("HOST", "Welcome back."),
        ("HOST", "We start now."),
        ("Dr. Oak", "I agree"),
        ("HOST", "Good."),
    ]


@pytest.mark.parametrize("label", ["{} (00:01:02)", "{}  0:12", "{}:"])
def test_a_speaker_may_stand_on_a_line_of_their_own(label):
    turns = [("HOST", "Sit down."), ("GUEST", "Thanks."), ("HOST", "Begin.")]
    text = "\n\n".join(f"{label.format(name)}\n{said}" for name, said in turns)
    assert [(s.speaker, s.text) for s in split_sentences(text)] == turns


def test_a_glossary_is_no_transcript():
    spans = split_sentences("Keel: The spine of a boat.\nMast: The pole that holds a sail.")
    assert [(s.speaker, s.text[:5]) for s in spans] == [(None, "Keel:"), (None, "Mast:")]


def test_pages_come_from_form_feeds():
    assert [s.page for s in split_sentences("One ends.\fTwo ends.\f")] == [1, 2]
    assert split_sentences("No pages.")[0].page is None


def test_text_without_punctuation_is_cut_into_pieces_that_lose_nothing():
    text = " ".join(["we dug the trench and then it rained all day"] * 400)
    pieces = texts(text)
    assert " ".join(pieces) == text
    assert max(len(piece.split()) for piece in pieces) <= 60


def test_a_very_long_paragraph_keeps_its_quotations_whole():
    assert set(texts('The guard said, "Halt. Who goes there?" ' * 1000)) == {
        'The guard said, "Halt. Who goes there?"'
    }


def test_given_sentences_are_kept():
    document = Document.from_sentences(["A Heading", " Two. In one. ", ""])
    spans = split_sentences(document)
    assert [s.text for s in spans] == ["A Heading", "Two. In one."]
    assert all(document.text[s.start : s.end] == s.text for s in spans)


def test_other_languages_have_their_own_dots():
    assert len(texts("Il pleut. M. Roux est parti.", "fr")) == 2
    assert len(texts("Im 19. Jahrhundert wuchs die Stadt. Sie hat ca. 900 Häuser.", "de")) == 2


def test_an_unknown_language_lists_the_known():
    with pytest.raises(SummarizerError, match=r"'tlh' is not supported.*de, el, en"):
        split_sentences("Text.", "tlh")


def test_shared_cases(shared):
    for line in (shared / "inputs" / "cases.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        if "sentences" in case:
            language = "de" if "german" in case["id"] else "en"
            assert texts(case["documents"][0], language) == case["sentences"], case["id"]
