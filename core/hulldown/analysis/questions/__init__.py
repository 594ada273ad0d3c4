"""A designer's questions: what each type does to each other, and what is fair."""
