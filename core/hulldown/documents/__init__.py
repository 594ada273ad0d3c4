"""Files as users save them: text, YAML, JSON and CSV with positions, schemas, versions, and problems."""
