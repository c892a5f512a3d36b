"""HTML to blocks. Web pages, Markdown and HTML mail all pass through here."""
