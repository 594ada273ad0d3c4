game: tank_war
description: A point for each objective held at the end.
options: {mission: objectives}
sides:
  allies: {army: guards_tank_company}
  axis: {army: heavy_battle_group}
features:
  - {type: objective, at: [20, 24]}
  - {type: objective, at: [36, 24]}
  - {type: objective, at: [52, 24]}
  - {type: woods, at: [8, 26], diameter: 9}
  - {type: woods, at: [64, 22], diameter: 9}
  - {type: wall, at: [27, 19], length: 7, width: 0.5, facing: 90}
  - {type: wall, at: [45, 29], length: 7, width: 0.5, facing: 90}
  - {type: rough, at: [44, 20], diameter: 5}
  - {type: rough, at: [28, 28], diameter: 5}
