game: tank_by_committee
description: Our own scenario. One round on a bare table, for examples and for trying things out.
tracks: {round_limit: 1}
