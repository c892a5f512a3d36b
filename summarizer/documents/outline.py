"""Sets each block under its headings, and marks the entries of lists of references."""

from collections.abc import Iterator, Sequence

from summarizer.documents.blocks import Block
from summarizer.languages.english import boilerplate

_ENTRY_KINDS = ("paragraph", "list_item")
_SURE_SIGNS = 2


def outlined(text: str, blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with their headings."""
    open_levels: list[int] = []
    headings: tuple[str, ...] = ()
    references = _find_references(text, blocks)
    for number, block in enumerate(blocks):
        if number in references:
            block = block._replace(kind="reference")
        if block.kind == "heading":
            while open_levels and open_levels[-1] >= block.level:
                open_levels.pop()
            headings = headings[: len(open_levels)]
        yield block._replace(headings=headings) if headings or block.headings else block
        if block.kind == "heading":
            open_levels.append(block.level)
            headings += (" ".join(text[block.start : block.end].split()),)


def _find_references(text: str, blocks: Sequence[Block]) -> set[int]:
    """A heading such as "Sources" is too little to go on, so each entry must look like one."""

    def signs(number: int) -> int:
        if number >= len(blocks):
            return 0
        return boilerplate.count_citation_signs(text[blocks[number].start : blocks[number].end])

    found: set[int] = set()
    is_listing = False
    for number, (kind, start, end, *_) in enumerate(blocks):
        if kind == "heading":
            is_listing = boilerplate.is_reference_heading(text[start:end]) or (
                is_listing and signs(number + 1) >= _SURE_SIGNS
            )
        elif is_listing and kind in _ENTRY_KINDS:
            neighbours = (number - 1 in found) + (signs(number + 1) >= _SURE_SIGNS)
            if signs(number) + neighbours >= _SURE_SIGNS:
                found.add(number)
        elif text[start] == "[" and signs(number) > _SURE_SIGNS:
            found.add(number)
    return found
