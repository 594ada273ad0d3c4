game: tank_war
description: Two companies meet at a village. A point for each kill.
sides:
  allies: {army: sherman_company}
  axis: {army: panzer_company}
features:
  - {type: road, at: [36, 24], length: 48, width: 4}
  - {type: road, at: [36, 24], length: 72, width: 4, facing: 90}
  - {type: building, at: [29, 30], length: 5, width: 6}
  - {type: building, at: [43, 18], length: 5, width: 6}
  - {type: woods, at: [12, 17], diameter: 8}
  - {type: woods, at: [60, 31], diameter: 8}
  - {type: hedge, at: [24, 16], length: 8, width: 1, facing: 90}
  - {type: hedge, at: [48, 32], length: 8, width: 1, facing: 90}
  - {type: ruins, at: [58, 17], length: 5, width: 5}
  - {type: ruins, at: [14, 31], length: 5, width: 5}
