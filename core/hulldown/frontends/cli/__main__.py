"""`python -m hulldown.frontends.cli` is the `hulldown` command."""

import sys

from hulldown.frontends.cli import main

if __name__ == "__main__":
    sys.exit(main())
