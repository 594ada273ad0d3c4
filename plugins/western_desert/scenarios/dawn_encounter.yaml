game: western_desert
title: Encounter at dawn
description: >
  Our own scenario. Two columns race for a crossroads village and the heights on either side of it. Until 08:00 the
  Axis fires into the rising sun. Whoever holds more of the three objectives at 11:00 wins.
tracks: {clock: "06:30", ends_at: "11:00"}
map:
  key: {".": clear, "=": road, T: [town, road], h: hill, d: dune, w: wadi, r: rough}
  rows: |
       A B C D E F G H I J K
    1  . . . . . . . . . . .
    2  . . . r . h . . d . .
    3  . . . . . . . . . . .
    4  . . . . w . w . . . .
    5  = = = = = T = = = = =
    6  . . . . . . . . . . .
    7  . . d . . . . r . . .
    8  . . . . . h . . . . .
    9  . . . . . . . . . . .
markers:
  - {type: objective, at: [F2, F5, F8]}
units:
  - {id: x1, type: panzer_3, side: axis, at: B4, facing: SE, markers: [hq]}
  - {id: x2, type: panzer_3, side: axis, at: B3, facing: SE, markers: [leader]}
  - {id: x3, type: panzer_4, side: axis, at: B5, facing: SE}
  - {id: x4, type: m13_40, side: axis, at: B7, facing: NE}
  - {id: x5, type: sdkfz_222, side: axis, at: B8, facing: NE}
  - {id: x6, type: pak_38, side: axis, at: A4, facing: SE}
  - {id: x7, type: armoured_infantry, side: axis, at: A5, facing: SE}
  - {id: x8, type: panzer_2, side: axis, tracks: {arrives: "08:00"}}
  - {id: a1, type: crusader, side: allies, at: J4, facing: SW, markers: [hq]}
  - {id: a2, type: crusader_3, side: allies, at: J3, facing: SW}
  - {id: a3, type: grant, side: allies, at: J5, facing: SW}
  - {id: a4, type: stuart, side: allies, at: J7, facing: NW, markers: [leader]}
  - {id: a5, type: humber, side: allies, at: J8, facing: NW}
  - {id: a6, type: portee, side: allies, at: K4, facing: SW}
  - {id: a7, type: motorised_infantry, side: allies, at: K5, facing: SW}
  - {id: a8, type: cruiser, side: allies, tracks: {arrives: "08:00"}}
