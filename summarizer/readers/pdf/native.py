"""Asks PDFium one question about many characters or objects, with no Python between the calls.

A page has thousands of both, and pypdfium2's own wrappers take longer than PDFium does to answer.
Handles are plain addresses here.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from ctypes import c_double, c_int, c_uint, c_void_p
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]


def address(handle: Any) -> int:
    """Where one of pypdfium2's raw handles or functions points."""
    return ctypes.cast(handle, c_void_p).value or 0


def _bind(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


code_point = _bind(pdfium.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
font_size = _bind(pdfium.FPDFText_GetFontSize, c_double, c_void_p, c_int)
font_info = _bind(
    pdfium.FPDFText_GetFontInfo, ctypes.c_ulong, c_void_p, c_int, c_void_p, ctypes.c_ulong, c_void_p
)
text_object = _bind(pdfium.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
object_font = _bind(pdfium.FPDFTextObj_GetFont, c_void_p, c_void_p)
render_mode = _bind(pdfium.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
page_object = _bind(pdfium.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
# Converting the arguments would take as long as the call, so this is given its page as a pointer.
page_object.argtypes = None  # type: ignore[attr-defined]
form_object = _bind(pdfium.FPDFFormObj_GetObject, c_void_p, c_void_p, ctypes.c_ulong)
form_length = _bind(pdfium.FPDFFormObj_CountObjects, c_int, c_void_p)
object_type = _bind(pdfium.FPDFPageObj_GetType, c_int, c_void_p)
mark_count = _bind(pdfium.FPDFPageObj_CountMarks, c_int, c_void_p)
mark = _bind(pdfium.FPDFPageObj_GetMark, c_void_p, c_void_p, ctypes.c_ulong)
mark_value_type = _bind(pdfium.FPDFPageObjMark_GetParamValueType, c_int, c_void_p, ctypes.c_char_p)


class _Query:
    """A function that writes `width` numbers, through a pointer to each or one to them all."""

    def __init__(self, function: Any, leading: list[Any], dtype: str, width: int, pointers: int):
        self._call = _bind(function, c_int, *leading, *[c_void_p] * pointers)
        self._dtype, self._width, self._pointers = dtype, width, pointers

    def _ask(self, count: int, *arguments: Iterable[int]) -> Numbers:
        answers = np.zeros((count, self._width), self._dtype)
        if count:
            start, step = answers.ctypes.data, answers.itemsize
            targets = [
                range(start + n * step, start + answers.nbytes, step * self._width)
                for n in range(self._pointers)
            ]
            deque(map(self._call, *arguments, *targets), maxlen=0)
        answers[~np.isfinite(answers)] = 0
        return answers.astype(np.float64)


class _CharacterQuery(_Query):
    def __init__(self, function: Any, dtype: str, width: int, pointers: int = 1) -> None:
        super().__init__(function, [c_void_p, c_int], dtype, width, pointers)

    def __call__(self, text_page: int, indexes: Sequence[int]) -> Numbers:
        return self._ask(len(indexes), repeat(text_page), indexes)


class _ObjectQuery(_Query):
    def __init__(self, function: Any, dtype: str, width: int, pointers: int = 1) -> None:
        super().__init__(function, [c_void_p], dtype, width, pointers)

    def __call__(self, objects: Sequence[int]) -> Numbers:
        return self._ask(len(objects), objects)


origins = _CharacterQuery(pdfium.FPDFText_GetCharOrigin, "f8", 2, 2)
# Left, top, right and bottom of the room that a character takes up in its line.
loose_boxes = _CharacterQuery(pdfium.FPDFText_GetLooseCharBox, "f4", 4)
# Left, right, bottom and top of its ink.
ink_boxes = _CharacterQuery(pdfium.FPDFText_GetCharBox, "f8", 4, 4)
matrices = _CharacterQuery(pdfium.FPDFText_GetMatrix, "f4", 6)
text_colours = _CharacterQuery(pdfium.FPDFText_GetFillColor, "u4", 4, 4)
# Left, bottom, right and top.
object_bounds = _ObjectQuery(pdfium.FPDFPageObj_GetBounds, "f4", 4, 4)
object_colours = _ObjectQuery(pdfium.FPDFPageObj_GetFillColor, "u4", 4, 4)
object_matrices = _ObjectQuery(pdfium.FPDFPageObj_GetMatrix, "f4", 6)
# Whether a path is filled, and whether it is stroked.
draw_modes = _ObjectQuery(pdfium.FPDFPath_GetDrawMode, "i4", 2, 2)
