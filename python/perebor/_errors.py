"""The exceptions. A wrong type raises `TypeError`, and a file that fails `OSError`."""


class Error(Exception):
    """The base of perebor's exceptions."""


class InputError(Error, ValueError):
    """A game, size, position, option or limit is not valid."""


class IllegalMove(InputError):
    """A move breaks the rules, or has no such name."""


class TimeLimitExceeded(Error, TimeoutError):
    """The time is up. What was found until then is kept for the next question."""


class CertificateRejected(Error):
    """A file does not prove its claims."""


class RunFailed(Error):
    """The work could not be done, as when the disk is full."""


class InternalError(Error):
    """A bug in perebor."""
