"""`emotopet markers`."""


def markers() -> None:
    """Write printable markers."""
