"""Sheets for the table: the quick reference, the units' cards and an army's roster."""
