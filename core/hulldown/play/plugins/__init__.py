"""The hooks that plugins implement, and what the installed ones offer."""
