"""The language server. It needs the extra `lsp`."""

from hulldown.frontends.extras import needs

with needs("lsp", "the language server"):
    from hulldown.frontends.lsp.server import serve

__all__ = ["serve"]
