game: tank_by_committee
description: Our own scenario. Each tank starts in its end zone, with its flag ahead of it. Bring any enemy flag home.
options: {objective: capture_the_flag}
tracks: {round_limit: 12}
units:
  - {type: tank, side: red, at: [18, 4], facing: 0}
  - {type: tank, side: blue, at: [18, 32], facing: 180}
  - {type: tank, side: green, at: [5.88, 11], facing: 60}
  - {type: tank, side: gold, at: [30.12, 25], facing: 240}
  - {type: tank, side: purple, at: [5.88, 25], facing: 120}
  - {type: tank, side: orange, at: [30.12, 11], facing: 300}
features:
  - {type: end_zone, at: [18, 4], tracks: {owner: red}}
  - {type: end_zone, at: [18, 32], tracks: {owner: blue}}
  - {type: end_zone, at: [5.88, 11], tracks: {owner: green}}
  - {type: end_zone, at: [30.12, 25], tracks: {owner: gold}}
  - {type: end_zone, at: [5.88, 25], tracks: {owner: purple}}
  - {type: end_zone, at: [30.12, 11], tracks: {owner: orange}}
  - {type: flag, at: [18, 10], tracks: {owner: red}}
  - {type: flag, at: [18, 26], tracks: {owner: blue}}
  - {type: flag, at: [11.07, 14], tracks: {owner: green}}
  - {type: flag, at: [24.93, 22], tracks: {owner: gold}}
  - {type: flag, at: [11.07, 22], tracks: {owner: purple}}
  - {type: flag, at: [24.93, 14], tracks: {owner: orange}}
  - {type: boulder, at: [18, 18]}
  - {type: tall_grass, at: [7, 18]}
  - {type: tall_grass, at: [29, 18]}
  - {type: canyon, at: [4.5, 31.5], facing: 45}
  - {type: canyon, at: [31.5, 4.5], facing: 45}
