"""The Write page: the editor and its aids."""
