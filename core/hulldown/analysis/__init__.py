"""Bots, simulation and comparison."""
