"""Boards and tables as figures for generated code."""
