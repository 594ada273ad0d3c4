"""Typed terms to kernel code."""
