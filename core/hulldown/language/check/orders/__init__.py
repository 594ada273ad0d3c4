"""The rules of the orders that a signature cannot describe. Importing this registers them."""

from hulldown.language.check.orders import common, later, slides  # noqa: F401
