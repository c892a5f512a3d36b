"""The files of a pyramid evaluation: `.pyr`, `.pan`, `.scu` and tables of scores."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree

from summarizer.core.errors import SummarizerError
from summarizer.datasets.pyramids import Annotation, ContentUnit, Pyramid, SourceLine
from summarizer.readers.decoding import read_text

# lxml has no type information of its own.
Element = Any

_REFERENCE_HEADING = re.compile(r"D\d+\.M\.\d+\.[A-Z]\.[A-Z]", re.IGNORECASE)
# Annotators put here whatever matches no unit of the pyramid.
_NO_UNIT = 0
_SCORE_ROW = re.compile(r"\s*D?(?P<topic>\d+)[A-Z]?\s+(?P<peer>\w+)\s+(?P<rest>\d.*)", re.I)


def read_pyramid(path: Path) -> Pyramid:
    """Read a `.pyr` file, or the copy of the pyramid that a `.pan` file holds."""
    with _parsed(path, "pyramid") as pyramid:
        units = tuple(
            ContentUnit(
                int(unit.attrib["uid"]),
                unit.attrib["label"],
                tuple(passage.attrib["label"] for passage in unit.iter("contributor")),
            )
            for unit in pyramid.iter("scu")
        )
        # Each file gives its own pattern for headings, but only the name in them is constant.
        headings = set(_REFERENCE_HEADING.findall("\n".join(_lines(pyramid))))
        return Pyramid(units, len(headings) or max((unit.weight for unit in units), default=1))


def read_annotation(path: Path, published_score: float | None = None) -> Annotation:
    """Read a `.pan` file. A passage that runs over several sentences marks each of them."""
    with _parsed(path, "annotation") as annotation:
        passages = [
            (int(unit.attrib["uid"]), int(part.attrib["start"]), int(part.attrib["end"]))
            for unit in annotation.iter("peerscu")
            for part in unit.iter("part")
        ]
        lines = _lines(annotation)
    sentences, units, start = [], [], 0
    for line in lines:
        end = start + len(line)
        if line.strip():
            sentences.append(line.strip())
            held = {unit for unit, first, last in passages if first < end and last > start}
            units.append(frozenset(held - {_NO_UNIT}))
        start = end + len("\n")
    return Annotation(tuple(sentences), tuple(units), published_score)


def read_source_lines(path: Path) -> list[SourceLine]:
    """Read one of the University of Ottawa's `.scu` files."""
    with _parsed(path, "collection") as collection:
        return [
            SourceLine(document.attrib["name"], (line.text or "").strip(), _count_units(line))
            for document in collection.iter("document")
            for line in document.iter("line")
        ]


def read_modified_scores(paths: Iterable[Path]) -> dict[tuple[int, str], list[float]]:
    """The published scores by topic number and peer: one for each annotation, in order."""
    scores = defaultdict(list)
    for path in paths:
        # DUC-2005's table has the original pyramid score before the modified one.
        column = 1 if "pans" in path.name.lower() else 0
        for number, line in enumerate(read_text(path).splitlines(), 1):
            if row := _SCORE_ROW.match(line):
                try:
                    score = float(row["rest"].split()[column])
                except (IndexError, ValueError):
                    raise SummarizerError(f"{path}, line {number}: no score found.") from None
                scores[int(row["topic"]), peer_name(row["peer"])].append(score)
    return dict(scores)


def peer_name(written: str) -> str:
    """A peer's one name: some files write peer 1 as 01."""
    return str(int(written)) if written.isdecimal() else written.upper()


@contextmanager
def _parsed(path: Path, tag: str) -> Iterator[Element]:
    """Give the first element with the tag, and name the file if it proves to be damaged."""
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    try:
        element = next(etree.fromstring(path.read_bytes(), parser).iter(tag), None)
        if element is None:
            raise ValueError(f"it has no <{tag}> element")
        yield element
    except KeyError as error:
        raise SummarizerError(f"Cannot read {path}: an element has no {error}.") from error
    except (etree.XMLSyntaxError, OSError, ValueError) as error:
        raise SummarizerError(f"Cannot read {path}: {error}.") from error


def _lines(element: Element) -> list[str]:
    return [line.text or "" for line in element.iterfind("text/line")]


def _count_units(line: Element) -> int | None:
    annotation = line.find("annotation")
    return None if annotation is None else int(annotation.attrib["scu-count"])
