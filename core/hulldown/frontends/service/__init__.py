"""What the HTTP API and the workbench both run on: matches, their store, workers and jobs. It needs no web library."""
