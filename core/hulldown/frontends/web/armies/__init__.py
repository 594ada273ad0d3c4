"""The Armies page: army lists and campaigns."""
