game: tank_by_committee
description: Our own scenario. Out to the far gate, and back to the line.
options: {objective: race}
tracks: {round_limit: 12}
units:
  - {type: tank, side: red, at: [15.25, 3], facing: 0}
  - {type: tank, side: blue, at: [20.75, 3], facing: 0}
  - {type: tank, side: green, at: [9.75, 3], facing: 0}
  - {type: tank, side: gold, at: [26.25, 3], facing: 0}
  - {type: tank, side: purple, at: [4.25, 3], facing: 0}
  - {type: tank, side: orange, at: [31.75, 3], facing: 0}
features:
  - {id: far_gate, type: gate, at: [18, 31], length: 2, width: 36}
  - {id: finish, type: gate, at: [18, 6], length: 2, width: 36}
  - {type: canyon, at: [18, 18]}
  - {type: boulder, at: [7, 20]}
  - {type: boulder, at: [29, 20]}
  - {type: tall_grass, at: [12, 25]}
  - {type: tall_grass, at: [24, 25]}
  - {type: spare_card, at: [12, 14]}
  - {type: spare_card, at: [24, 14]}
