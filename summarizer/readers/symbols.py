"""Symbol fonts, which show one character where the file holds another: "m" as "µ"."""

import re

# Word stores a symbol under its own code, or under that plus this.
_PRIVATE_USE = 0xF000
_PRIVATE = re.compile("[\uf020-\uf0ff]")

# From code 0x20 and from code 0xA0. The pieces of tall brackets are blank.
_SYMBOL_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = (
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑           ⟩∫⌠ ⌡"
)
_SYMBOL = dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0))


def _dingbats(meanings: dict[str, str]) -> dict[int, str]:
    """A font's table. Its ornaments, whose shapes say nothing, are all one bullet."""
    table = dict.fromkeys(range(0x21, 0x100), "•") | {0x20: " "}
    return table | {ord(code): shown for shown, codes in meanings.items() for code in codes}


_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": _dingbats(
        {"☎": "()", "✉": "*+", "👍": "C", "👎": "D", "☺": "J", "😐": "K", "☹": "L", "★": "«"}
        | {"☐": "opqr¨", "☒": "xý", "☑": "þ", "✗": "û", "✓": "ü", "↔": "ó"}
        | {"←": "ßçï", "→": "àèð", "↑": "áéñ", "↓": "âêò"}
        | {digit: chr(0x81 + n) + chr(0x8C + n) for n, digit in enumerate("①②③④⑤⑥⑦⑧⑨⑩")}
    ),
    "wingdings 2": _dingbats({"✗": "O", "✓": "P", "☒": "QST", "☑": "R", "☐": "£*"}),
    "wingdings 3": _dingbats({"←": "!f", "→": '"g', "↑": "#h", "↓": "$i", "▲": "p", "▼": "q"}),
    "webdings": _dingbats({"✓": "a", "✗": "r", "☐": "c"}),
}
_FONTS["symbolmt"] = _FONTS["symbol mt"] = _SYMBOL
_TABLES = {
    font: table | {_PRIVATE_USE + code: shown for code, shown in table.items()}
    for font, table in _FONTS.items()
}
# Whoever typed a real micro sign meant one.
for _table in _TABLES.values():
    _table.pop(ord("µ"))


def shown_text(text: str, font: str) -> str:
    """What text in a font looks like."""
    if table := _TABLES.get(font.lower()):
        return text.translate(table)
    return _PRIVATE.sub(lambda symbol: symbol[0].translate(_TABLES["symbol"]), text)


def shown_symbol(code: int, font: str) -> str:
    """What a character that was inserted by its code looks like."""
    if not 0x20 <= code <= 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        return "\ufffd"
    if _PRIVATE.match(chr(code)) or code <= 0xFF:
        if table := _FONTS.get(font.lower()):
            return table.get(code & 0xFF, "\ufffd")
        return bytes([code & 0xFF]).decode("cp1252", "replace")
    return chr(code)
