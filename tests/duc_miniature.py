"""A DUC folder of one topic, in the layout of any of the three years."""

from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

TITLE = "Harbor bridge delays"
NARRATIVE = "What delayed the bridge? Include the cost."

FLOOD = "A spring flood washed away the scaffolding of the harbor bridge."
STRIKE = "Welders at Holt & Sons went on strike for six weeks."
COST = "The cost of the bridge rose to ninety million dollars."
BAND = "A school band played at the opening of the fish market."
FERRY = "The ferry will keep running until next summer."
WEATHER = "Forecasters expect a dry and windy weekend on the coast."
STORIES = [[FLOOD, STRIKE, BAND], [COST, FERRY, WEATHER]]

# For each unit: its label, and the words in which the references state it, by author.
UNITS = {
    1: (
        "A flood destroyed the scaffolding",
        {
            "A": "A flood washed away the scaffolding",
            "B": "The scaffolding was lost in a spring flood",
            "C": "A flood wrecked the scaffolding of the harbor bridge",
        },
    ),
    2: (
        "Welders went on strike",
        {"A": "The welders went on strike", "B": "A strike by welders lasted six weeks"},
    ),
    3: (
        "The cost rose to ninety million",
        {"B": "The cost rose to ninety million dollars", "C": "It will cost ninety million"},
    ),
    4: ("The ferry keeps running", {"C": "The ferry will keep running"}),
}
REFERENCES = {
    author: "\n".join(f"{said[author]}." for _, said in UNITS.values() if author in said)
    for author in "ABC"
}
# For each peer: its sentences, each with the unit that it expresses, and its modified score.
PEERS = {
    "1": ({BAND: None, WEATHER: None}, 0.0),
    "2": ({FERRY: 4, BAND: None}, 0.1429),
    "15": ({FLOOD: 1, STRIKE: 2, WEATHER: None, COST: 3}, 1.0),
}


class Layout(NamedTuple):
    """A year's names. `stem` begins the name of a summary."""

    topic: str
    stem: str
    documents: str
    rouge: str
    pan: str
    pyramid: str | None
    scores: str
    scu: str


LAYOUTS = {
    2005: Layout(
        "d366i",
        "D366.M.250.I",
        "duc2005_docs/d366i",
        "results/ROUGE",
        "results/Pyramid/pans/101.D366.M.250.I.{}.pan",
        None,
        "results/Pyramid/processed_pans.txt",
        "scu/d366i.scu",
    ),
    2006: Layout(
        "D0601A",
        "D0601.M.250.A",
        "duc2006_docs/D0601A",
        "NISTeval/ROUGE",
        "DUC2006pyramiddata/allpans/100.D0601.M.250.A.{:0>2}.pan",
        "DUC2006pyramiddata/allpyramids/D0601.pyr",
        "DUC2006pyramiddata/scoring/2006_modified_scores.txt",
        "SCU-marked corpus/D0601a.scu",
    ),
    2007: Layout(
        "D0701A",
        "D0701.M.250.A",
        "duc2007_testdocs/main/D0701A",
        "mainEval/ROUGE",
        "mainPyramidEval/allpans/D0701.M.250.A.{}.pan",
        "mainPyramidEval/allpyramids/D0701-ABC.pyr",
        "mainPyramidEval/scoring/2007_modified_scores.txt",
        "2007 SCU-marked corpus/D0701.scu",
    ),
}


def write_duc(folder: Path, year: int = 2006) -> Path:
    """Write the miniature into a folder, and return the folder."""
    layout = LAYOUTS[year]
    files = {f"duc{year}_topics.sgml": _topics(layout, year), layout.scu: _source_lines(year)}
    for number, story in enumerate(STORIES):
        name = document_name(number, year)
        files[f"{layout.documents}/{name}"] = _story(name, story)
    for author, text in REFERENCES.items():
        files[f"{layout.rouge}/models/{layout.stem}.{author}"] = text + "\n"
        if year == 2006:
            files[f"{layout.rouge}/peers/{layout.stem}.{author}"] = text + "\n"
    for peer, (sentences, _) in PEERS.items():
        files[layout.pan.format(peer)] = annotation_file(sentences, layout)
        if year != 2007:
            files[f"{layout.rouge}/peers/{layout.stem}.{peer}"] = "\n".join(sentences) + "\n"
    if layout.pyramid:
        files[layout.pyramid] = _pyramid(layout)
    row = "366 {} 0.5 {} 3 0\n" if year == 2005 else layout.topic[:-1] + "\t{}\t{}\t3\t0\n"
    files[layout.scores] = "".join(row.format(peer, score) for peer, (_, score) in PEERS.items())
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def document_name(number: int, year: int) -> str:
    return f"LA031290-000{number}" if year == 2005 else f"APW19990312.000{number}"


def annotation_file(sentences: dict[str, int | None], layout: Layout) -> str:
    """The text of a `.pan` file. Unit 0 collects what matches no unit."""
    text = "\n".join(sentences)
    marks = "".join(
        f'<peerscu uid="{unit or 0}" label="">{_contributor(sentence, text)}</peerscu>'
        for sentence, unit in sentences.items()
    )
    annotation = f"<annotation>{_text(text)}{marks}</annotation>"
    return f"<peerAnnotation>{_pyramid(layout)}{annotation}</peerAnnotation>"


def _topics(layout: Layout, year: int) -> str:
    extra = "<granularity> specific </granularity>\n" if year == 2005 else ""
    # The second topic has no documents.
    return "".join(
        f"<topic>\n<num> {name} </num>\n<title> {TITLE} </title>\n\n"
        f"<narr>\n{NARRATIVE}\n</narr>\n{extra}</topic>\n\n"
        for name in (layout.topic, layout.topic[:-2] + "9" + layout.topic[-1])
    )


def _story(name: str, sentences: list[str]) -> str:
    paragraphs = "".join(f"<P>\n{escape(sentence)}\n</P>\n" for sentence in sentences)
    return f"<DOC>\n<DOCNO> {name} </DOCNO>\n<TEXT>\n{paragraphs}</TEXT>\n</DOC>\n"


def _pyramid(layout: Layout) -> str:
    text = "".join(f"-----\n{layout.stem}.{who}\n-----\n{ref}\n" for who, ref in REFERENCES.items())
    units = "".join(
        f'<scu uid="{unit}" label="{label}">'
        + "".join(_contributor(passage, text) for passage in said.values())
        + "</scu>"
        for unit, (label, said) in UNITS.items()
    )
    return f"<pyramid>{_text(text)}{units}</pyramid>"


def _source_lines(year: int) -> str:
    counts = {
        sentence: f'<annotation scu-count="{int(unit is not None)}"/>'
        for sentences, _ in PEERS.values()
        for sentence, unit in sentences.items()
        if sentence != WEATHER
    }
    documents = "".join(
        f'<document name="{document_name(number, year)}">'
        + "".join(f"<line>{escape(line)}{counts.get(line, '')}</line>" for line in story)
        + "</document>"
        for number, story in enumerate(STORIES)
    )
    return f"<collection>{documents}</collection>"


def _text(text: str) -> str:
    return f"<text>{''.join(f'<line>{escape(line)}</line>' for line in text.splitlines())}</text>"


def _contributor(passage: str, text: str) -> str:
    start, label = text.index(passage), quoteattr(passage)
    part = f'<part label={label} start="{start}" end="{start + len(passage)}"/>'
    return f"<contributor label={label}>{part}</contributor>"
