"""What a page has besides text: pictures, filled shapes and rules."""

import ctypes
from itertools import repeat

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from summarizer.readers.pdf import native
from summarizer.readers.pdf.native import Numbers

# Every word is compared with every shape. Only a map or a plot has more shapes than this.
MOST_SHAPES = 1000
_DEEPEST_FORM = 8
# In points.
_THICKEST_RULE = 2.5
_LARGEST_DOT = 7
_COVERING_ANNOTATIONS = (
    pdfium.FPDF_ANNOT_SQUARE,
    pdfium.FPDF_ANNOT_POLYGON,
    pdfium.FPDF_ANNOT_HIGHLIGHT,
    pdfium.FPDF_ANNOT_INK,
    pdfium.FPDF_ANNOT_REDACT,
)


class Drawings:
    """Each array has a row of left, bottom, right and top for each thing.

    Attributes:
        objects: The handles of all that the page draws, in order.
        rules, walls: Level strokes, and upright ones.
        fill_order, picture_order: The places of the fills and the pictures in `objects`.
        patches: Annotations that may have been laid over text to hide it.
    """

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self.objects: list[int] = []
        self._found: list[Numbers] = []
        count = pdfium.FPDFPage_CountObjects(page)
        handles = map(
            native.page_object, repeat(ctypes.cast(page.raw, ctypes.c_void_p)), range(count)
        )
        self._gather(list(handles), np.eye(3), 0)
        found = np.concatenate(self._found)
        bounds, kinds, order = found[:, :4], found[:, 4], found[:, 5].astype(int)
        width, height = (bounds[:, 2:] - bounds[:, :2]).T
        is_path, is_thin = kinds == pdfium.FPDF_PAGEOBJ_PATH, height <= _THICKEST_RULE
        self.path_count = int(is_path.sum())
        self.rules: Numbers = bounds[is_path & is_thin & (width > height)]
        self.walls: Numbers = bounds[is_path & (width <= _THICKEST_RULE) & (height > _LARGEST_DOT)]
        is_round = abs(width - height) < 0.2 * width
        self.dots: Numbers = bounds[is_path & is_round & (width > 2) & (width < _LARGEST_DOT)]
        is_picture = kinds == pdfium.FPDF_PAGEOBJ_IMAGE
        self.pictures, self.picture_order = bounds[is_picture], order[is_picture]
        shapes = (is_path & ~is_thin & (width > _THICKEST_RULE)).nonzero()[0]
        shapes = shapes[native.draw_modes([self.objects[n] for n in order[shapes]])[:, 0] > 0]
        self.fills, self.fill_order = bounds[shapes], order[shapes]
        self.fill_colours = native.object_colours([self.objects[n] for n in self.fill_order])
        self.patches = annotations(page, _COVERING_ANNOTATIONS)

    def _gather(self, handles: list[int], matrix: Numbers, depth: int) -> None:
        kinds = np.fromiter(map(native.object_type, handles), int, len(handles))
        is_form = kinds == pdfium.FPDF_PAGEOBJ_FORM
        order, done = np.zeros(len(handles)), 0
        for end in [*is_form.nonzero()[0].tolist(), len(handles)]:
            order[done:end] = np.arange(end - done) + len(self.objects)
            self.objects += handles[done:end]
            done = end + 1
            if end < len(handles) and depth < _DEEPEST_FORM:
                form = handles[end]
                inner = np.column_stack([native.object_matrices([form]).reshape(3, 2), [0, 0, 1]])
                parts = map(native.form_object, repeat(form), range(native.form_length(form)))
                self._gather(list(parts), inner @ matrix, depth + 1)
        drawn = ((kinds != pdfium.FPDF_PAGEOBJ_TEXT) & ~is_form).nonzero()[0]
        bounds = native.object_bounds([handles[n] for n in drawn.tolist()])
        if depth:
            corners = bounds.reshape(-1, 2, 2) @ matrix[:2, :2] + matrix[2, :2]
            bounds = np.sort(corners, axis=1).reshape(-1, 4)
        self._found.append(np.column_stack([bounds, kinds[drawn], order[drawn]]))


def annotations(page: pypdfium2.PdfPage, subtypes: tuple[int, ...]) -> Numbers:
    """The bounds of a page's annotations of some kinds."""
    found, box = [], pdfium.FS_RECTF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        is_wanted = pdfium.FPDFAnnot_GetSubtype(annotation) in subtypes
        if is_wanted and pdfium.FPDFAnnot_GetRect(annotation, box):
            found.append([box.left, box.bottom, box.right, box.top])
        pdfium.FPDFPage_CloseAnnot(annotation)
    return np.sort(np.array(found, float).reshape(-1, 2, 2), axis=1).reshape(-1, 4)
