"""Help for those who write rules: checking, examples and drafts."""
