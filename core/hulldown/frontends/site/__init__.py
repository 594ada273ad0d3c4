"""What runs in a visitor's browser: Python under Pyodide, and a thin shell of scripts. `publish.site` packs it."""
