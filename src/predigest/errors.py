"""The failures that are explained to the user instead of shown as a traceback."""


class PredigestError(Exception):
    """A run or command failed for a reason that the message names."""

    exit_code = 1


class UsageError(PredigestError):
    """The command line or the configuration is wrong."""

    exit_code = 2


class UnreadableError(PredigestError):
    """An input file is set aside. The message is the cause; the caller knows the path."""
