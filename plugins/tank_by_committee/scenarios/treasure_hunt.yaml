game: tank_by_committee
description: Our own scenario. Seven treasures and eight rounds. The tanks start evenly spaced round the table.
options: {objective: treasure_hunt}
tracks: {round_limit: 8}
features:
  - {type: treasure, at: [18, 18]}
  - {type: treasure, at: [22.5, 25.8]}
  - {type: treasure, at: [27, 18]}
  - {type: treasure, at: [22.5, 10.2]}
  - {type: treasure, at: [13.5, 10.2]}
  - {type: treasure, at: [9, 18]}
  - {type: treasure, at: [13.5, 25.8]}
  - {type: boulder, at: [13, 15]}
  - {type: boulder, at: [23, 21]}
  - {type: tall_grass, at: [13, 21]}
  - {type: tall_grass, at: [23, 15]}
  - {type: canyon, at: [4.5, 31.5], facing: 45}
  - {type: canyon, at: [31.5, 4.5], facing: 45}
  - {type: spare_card, at: [5, 5], facing: 45}
  - {type: spare_card, at: [31, 31], facing: 45}
