"""What the package raises and warns when the input, not the code, is at fault."""


class SummarizerError(ValueError):
    """A mistake that the user can mend. The message names it."""


class MissingFileError(SummarizerError, FileNotFoundError):
    """A file or folder that was named does not exist."""


class MissingResourceError(SummarizerError, ImportError):
    """An optional package or download is absent. The message gives the command that gets it."""


class SummarizerWarning(UserWarning):
    """The call went through, but left something out."""
