game: tank_war
description: Every crew starts with 100 XP to spend. Two commanders already know a skill, and a StuG lies hidden.
features:
  - {type: road, at: [36, 24], length: 48, width: 4}
  - {type: building, at: [43, 24], length: 6, width: 5}
  - {type: woods, at: [24, 18], diameter: 8}
  - {type: woods, at: [48, 39], diameter: 8}
  - {type: hedge, at: [52, 16], length: 10, width: 1, facing: 90}
  - {type: wall, at: [22, 32], length: 10, width: 0.5, facing: 90}
units:
  - {id: a1, type: sherman, side: allies, at: [30, 10], facing: 0, markers: [commander],
     tracks: {platoon: 1, xp: 100, radio: platoon_network, skills: [battle_awareness]}}
  - {id: a2, type: sherman, side: allies, at: [24, 10], facing: 0, tracks: {platoon: 1, xp: 100}}
  - {id: a3, type: sherman, side: allies, at: [36, 10], facing: 0, tracks: {platoon: 1, xp: 100}}
  - {id: a4, type: stuart, side: allies, at: [48, 10], facing: 0, markers: [commander], tracks: {platoon: 2, xp: 100}}
  - {id: a5, type: greyhound, side: allies, at: [54, 10], facing: 0, tracks: {platoon: 2, xp: 100}}
  - {id: a6, type: jeep, side: allies, at: [42, 10], facing: 0, tracks: {platoon: 2, xp: 100}}
  - {id: x1, type: panzer_4g, side: axis, at: [30, 38], facing: 180, markers: [commander],
     tracks: {platoon: 1, xp: 100, skills: [battle_awareness]}}
  - {id: x2, type: panzer_4d, side: axis, at: [36, 38], facing: 180, tracks: {platoon: 1, xp: 100}}
  - {id: x3, type: stug_3g, side: axis, at: [48, 38], facing: 180, markers: [hidden], tracks: {platoon: 1, xp: 100}}
  - {id: x4, type: sdkfz_222, side: axis, at: [24, 38], facing: 180, tracks: {platoon: 1, xp: 100}}
  - {id: x5, type: sdkfz_251_10, side: axis, at: [18, 38], facing: 180, tracks: {platoon: 1, xp: 100}}
