"""Tells the words that a page shows from those that it hides or strikes out.

Colours and shapes only raise a suspicion, since white type may stand on a photograph and a shape
may be a frame or see-through. The page is then drawn, and a word goes if its place is blank.
"""

from itertools import repeat

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from summarizer.readers.pdf import native
from summarizer.readers.pdf.drawings import Drawings
from summarizer.readers.pdf.native import Numbers

Flags = NDArray[np.bool_]

_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)
# Of 255. Shades that are closer than this look alike.
_FAINTEST_CONTRAST = 16
_PIXELS_PER_POINT = 1.5
_LONGEST_SIDE_PIXELS = 2500
# Every word is compared with every shape. Only a map or a plot has more shapes than this.
_MOST_SHAPES = 1000
# In points.
_SMALLEST_TYPE = 1.1


def hidden_words(
    page: pypdfium2.PdfPage,
    drawings: Drawings,
    text_page: int,
    starts: list[int],
    boxes: Numbers,
    sizes: Numbers,
) -> Flags:
    """Which words nobody sees, given their first characters and their bounds on the page."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    is_off_page = ~_inside(centres, np.array([page.get_bbox()]))[:, 0]
    objects = list(map(native.text_object, repeat(text_page), starts))
    modes = np.fromiter(map(native.render_mode, objects), int, len(objects))
    colours = native.text_colours(text_page, starts)
    is_unpainted = (modes == _UNPAINTED[0]) | (modes == _UNPAINTED[1]) | (colours[:, 3] == 0)
    is_suspect = is_unpainted | (colours[:, :3].min(axis=1) > 255 - _FAINTEST_CONTRAST)
    is_suspect |= _is_overlaid(centres, objects, colours, drawings)
    # Some files give no true size for any of their type, and draw it all the same.
    is_speck = (sizes < _SMALLEST_TYPE) & (np.median(sizes) >= _SMALLEST_TYPE)
    if is_unpainted.any():
        # OCR lays unpainted text over a scan, and not always just where the ink is.
        is_scanned = _inside(centres, drawings.pictures[:_MOST_SHAPES]).any(axis=1)
        is_suspect &= ~(is_unpainted & is_scanned)
    is_hidden: Flags = is_off_page | is_speck
    suspects = (is_suspect & ~is_hidden).nonzero()[0]
    if len(suspects):
        is_hidden[suspects] = _is_blank(page, boxes[suspects])
    return is_hidden


def ruled_words(
    rules: Numbers, lefts: Numbers, rights: Numbers, baselines: Numbers, sizes: Numbers
) -> tuple[Flags, Flags]:
    """Which words of an upright page are struck out, and which are underlined."""
    is_struck, is_underlined = np.zeros((2, len(lefts)), bool)
    rules = rules[:_MOST_SHAPES]
    heights = (rules[:, 1] + rules[:, 3]) / 2
    order = np.argsort(baselines)
    reach = np.median(sizes)
    firsts, lasts = np.searchsorted(
        baselines[order], [heights - 0.6 * reach, heights + 0.3 * reach]
    )
    for rule in (lasts > firsts).nonzero()[0].tolist():
        near = order[firsts[rule] : lasts[rule]]
        left, _, right, _ = rules[rule]
        near = near[(lefts[near] > left - reach / 3) & (rights[near] < right + reach / 2)]
        # The lines of a chart or a table run on past the words that they touch.
        if len(near) and (rights[near] - lefts[near]).sum() > 0.6 * (right - left):
            rise = (heights[rule] - baselines[near]) / sizes[near]
            is_struck[near] |= (rise > 0.18) & (rise < 0.45)
            is_underlined[near] |= rise < 0
    return is_struck, is_underlined


def _inside(points: Numbers, bounds: Numbers) -> Flags:
    """For each point and each rectangle, whether the one is in the other."""
    x, y = points[:, :1], points[:, 1:]
    left, bottom, right, top = bounds.T
    is_inside: Flags = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
    return is_inside


def _is_overlaid(
    centres: Numbers, objects: list[int], colours: Numbers, drawings: Drawings
) -> Flags:
    """Whether something is drawn over each word, or it stands on a shape of its own colour."""
    is_overlaid = np.zeros(len(centres), bool)
    if len(drawings.patches):
        is_overlaid[_inside(centres, drawings.patches[:_MOST_SHAPES]).nonzero()[0]] = True
    last = slice(-_MOST_SHAPES, None)
    on_fill, fills = _inside(centres, drawings.fills[last]).nonzero()
    on_picture, pictures = _inside(centres, drawings.pictures[last]).nonzero()
    if len(fills) or len(pictures):
        places = dict(zip(drawings.objects, range(len(drawings.objects)), strict=True))
        order = np.array([places.get(handle, len(places)) for handle in objects])
        contrast = abs(colours[on_fill, :3] - drawings.fill_colours[last][fills, :3]).max(axis=1)
        is_later = drawings.fill_order[last][fills] > order[on_fill]
        is_overlaid[on_fill[is_later | (contrast < _FAINTEST_CONTRAST)]] = True
        is_overlaid[on_picture[drawings.picture_order[last][pictures] > order[on_picture]]] = True
    return is_overlaid


def _is_blank(page: pypdfium2.PdfPage, boxes: Numbers) -> list[bool]:
    """Whether the drawn page has one even shade in each of the boxes."""
    page.set_rotation(0)
    left, bottom, right, top = page.get_bbox()
    scale = min(_PIXELS_PER_POINT, _LONGEST_SIDE_PIXELS / max(right - left, top - bottom))
    bitmap = page.render(scale=scale, may_draw_forms=False)
    pixels = bitmap.to_numpy()
    corners = np.rint((boxes - [left, top, left, top]) * [scale, -scale, scale, -scale])
    blank = []
    for x0, y1, x1, y0 in corners.clip(0).astype(int).tolist():
        patch = pixels[y0 : y1 + 1, x0 : x1 + 1]
        blank.append(not patch.size or np.ptp(patch, axis=(0, 1)).max() < _FAINTEST_CONTRAST)
    bitmap.close()
    return blank
