game: western_desert
title: Assault at noon
description: >
  Our own scenario. The Allies attack a mined line between the escarpment and the marsh, through the midday haze. The
  Axis first lays three more minefields. Whoever holds more of the three objectives at 16:30 wins.
first: allies
tracks: {clock: "11:30", ends_at: "16:30"}
sides:
  allies: {tracks: {airstrikes: 2}}
  axis: {tracks: {minefields: 3}}
map:
  key: {".": clear, "=": road, T: [town, road], h: hill, E: escarpment, r: rough, "~": salt_marsh, x: minefield}
  rows: |
       A B C D E F G H I J K
    1  . . . E E . . . . . .
    2  . . . . E x . . . . .
    3  . . . . . x . . . h .
    4  . r . . . x . . . . .
    5  = = = T = = = = = = =
    6  . . . . . x . . . . .
    7  . . . . h x . . r . .
    8  . . . . . ~ ~ . . . .
    9  . . . . ~ ~ ~ ~ . . .
edges:
  - {type: cliff, at: [E1, E2], facing: [NE, SE]}
markers:
  - {type: objective, at: [E2, D5, E7]}
units:
  - {id: x1, type: motorised_infantry, side: axis, at: D5, facing: SE}
  - {id: x2, type: pak_38, side: axis, at: E2, facing: SE}
  - {id: x3, type: motorised_infantry, side: axis, at: E7, facing: NE, markers: [hq]}
  - {id: x4, type: flak_88, side: axis, at: C4, facing: SE, markers: [improved_position]}
  - {id: x5, type: wespe, side: axis, at: A6, facing: SE}
  - {id: x6, type: m13_40, side: axis, at: B7, facing: NE}
  - {id: x7, type: panzer_1, side: axis, at: B2, facing: SE}
  - {id: x8, type: stug_3, side: axis, tracks: {arrives: "14:00"}}
  - {id: a1, type: valentine, side: allies, at: I5, facing: NW, markers: [hq]}
  - {id: a2, type: matilda, side: allies, at: H4, facing: SW}
  - {id: a3, type: matilda, side: allies, at: H5, facing: NW}
  - {id: a4, type: sherman, side: allies, at: I4, facing: SW, markers: [leader]}
  - {id: a5, type: grant, side: allies, at: I6, facing: NW}
  - {id: a6, type: crusader_3, side: allies, at: H6, facing: NW}
  - {id: a7, type: armoured_infantry, side: allies, at: J5, facing: NW}
  - {id: a8, type: field_gun, side: allies, at: J3, facing: SW}
  - {id: a9, type: motorised_infantry, side: allies, at: J4, facing: SW, markers: [hq]}
