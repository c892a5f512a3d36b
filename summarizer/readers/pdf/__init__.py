"""PDF files, which hold only characters and their places. All structure is worked out from those.

Characters make words, words make lines, and lines make tables and boxes of text.
"""

from summarizer.readers.pdf.reader import read

__all__ = ["read"]
