"""Says how to install an extra that is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(extra: str, what: str) -> Iterator[None]:
    """Put this around the imports of an extra's libraries."""
    try:
        yield
    except ModuleNotFoundError as fault:
        if (fault.name or "").startswith("hulldown"):
            raise
        message = f'{what} needs {fault.name}, which is not installed. Install it with: pip install "hulldown[{extra}]"'
        raise ModuleNotFoundError(message, name=fault.name) from None
