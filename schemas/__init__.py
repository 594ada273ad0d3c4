"""A JSON Schema for every YAML and JSON format."""
