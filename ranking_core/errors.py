"""The failures that a user can act on. The command line prints their message and no traceback."""


class RankingsError(Exception):
    """Something went wrong, and the message says what and how to mend it."""


class InputError(RankingsError):
    """An argument, a setting or an imported file cannot be used."""


class DiskFullError(RankingsError):
    """The home's disk, or Postgres's, has no room."""


class SourceError(RankingsError):
    """A source refused, or its reply has a shape that we do not know. Asking again soon will not help."""


class SourceUnavailableError(SourceError):
    """A source timed out, broke off or answered with a server error. It may work later."""
