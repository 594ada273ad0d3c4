"""`hulldown lsp`."""

from typing import Annotated

import typer

from hulldown.frontends.cli.common import PROBLEM, complain


def lsp(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True, help="Some editors always pass this.")] = True,
) -> None:
    """Run the language server, for an editor, over standard input and output."""
    try:
        from hulldown.frontends.lsp import serve
    except ModuleNotFoundError as fault:
        complain(str(fault))
        raise typer.Exit(PROBLEM) from None
    serve()


COMMANDS = [lsp]
