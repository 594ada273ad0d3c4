"""Front ends. Each uses only the public API and knows no game."""
