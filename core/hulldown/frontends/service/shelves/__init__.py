"""What members keep on a server: their files with every version, their notes, and what they share."""
