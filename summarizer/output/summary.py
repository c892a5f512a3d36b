"""A summary as callers get it: its content, and the ways to show it."""

from summarizer.output.extract import Extract


class Summary(Extract):
    """The chosen `sentences`, in reading order, with their `text` and any `notices`."""

    # Each form's library is imported only when that form is asked for.

    def to_markdown(self) -> str:
        """The summary with a footnote for each source."""
        from summarizer.output.markdown import to_markdown

        return to_markdown([self])

    def to_html(self) -> str:
        """A self-contained page that sets the summary beside its sources."""
        from summarizer.output.html import to_page

        return to_page([self])

    def _repr_html_(self) -> str:
        from summarizer.output.html import to_fragment

        return to_fragment(self)
