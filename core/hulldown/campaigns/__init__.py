"""What army lists cost, and campaigns."""
