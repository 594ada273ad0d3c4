"""Rule files as they are being typed."""
