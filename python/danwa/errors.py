"""The exceptions of danwa/error.h. A message gives the place, the fault and the way out."""


class Error(Exception):
    """Everything that danwa raises for a bad input, option, model or file."""


class InputError(Error, ValueError):
    """A text or treebank is malformed."""


class LimitError(InputError):
    """An input is past a stated limit of size or nesting."""


class UsageError(Error, ValueError):
    """The call is wrong, whatever the input: an unknown format, options that contradict each other."""


class ModelError(Error):
    """A model is missing, damaged or newer than this package."""


class FileError(Error, OSError):
    """A file could not be read, written or downloaded."""


class DanwaWarning(UserWarning):
    """A format could not hold all of a document, or a file in a folder was skipped."""
