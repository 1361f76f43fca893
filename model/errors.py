"""The one exception that users are meant to see."""


class ArtlineageError(Exception):
    """A failure whose message names the cause, and the remedy where there is one."""
