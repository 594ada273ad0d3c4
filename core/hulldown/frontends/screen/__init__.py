"""A game on a page, as HTML, CSS and plain scripts. The workbench and a published site both draw with it."""
