"""Every fault that a user can mend is a RootwardError, with a message that names the cause."""


class RootwardError(Exception):
    """The base of Rootward's errors."""


class InputError(RootwardError, ValueError):
    """A text, file, recipe or setting that cannot be used."""


class TextTooLongError(InputError):
    """A text past the size limit."""


class TreeSyntaxError(InputError):
    """A broken bracketed tree."""

    def __init__(self, source: str, line: int, cause: str) -> None:
        super().__init__(source, line, cause)
        self.source, self.line, self.cause = source, line, cause

    def __str__(self) -> str:
        return f"{self.source}, line {self.line}: {self.cause}"


class ModelError(RootwardError):
    """A model folder that is missing, damaged or too new."""


class MissingExtraError(RootwardError):
    """A package that the base install lacks."""


class DivergedError(InputError):
    """Training whose loss is no longer a number."""


class StaleIndexError(InputError):
    """A search index that another model made."""
