"""What any page may use: the frame, the visitor's selection and drafts, and the board."""
