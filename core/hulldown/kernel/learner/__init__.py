"""The learner: what it notices, how it chooses, and how it practises."""
