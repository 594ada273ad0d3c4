# One round on a bare table, for examples and for trying things out.
game: tank_by_committee
tracks: {round_limit: 1}
