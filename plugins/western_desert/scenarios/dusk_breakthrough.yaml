game: western_desert
title: Breakthrough at dusk
description: >
  Our own scenario. Cut off, an Axis column drives west into the setting sun with a sandstorm forecast. It wins by
  bringing two units off the west edge before 21:20.
first: axis
options: {sandstorm_forecast: yes, axis_edge: east}
tracks: {clock: "16:30", ends_at: "21:20"}
sides:
  axis: {tracks: {must_exit: 2, airstrikes: 1}}
map:
  key: {".": clear, "=": road, P: [hill, road], d: dune, w: wadi, r: rough, "~": salt_marsh}
  rows: |
       A B C D E F G H I J
    1  . . . ~ ~ . . . . .
    2  . . . . . . d . . .
    3  . . d . . . . . . .
    4  . . . . w . . . . .
    5  = = = P = = = = = =
    6  . . . . . . . . . .
    7  . . r . . w . . . .
    8  . . . . . w . d . .
    9  . . . . . . . . . .
units:
  - {id: x1, type: panzer_3, side: axis, at: I5, facing: NW, markers: [hq]}
  - {id: x2, type: panzer_3, side: axis, at: H4, facing: SW}
  - {id: x3, type: panzer_4, side: axis, at: H5, facing: NW, markers: [leader]}
  - {id: x4, type: panzer_2, side: axis, at: I4, facing: SW}
  - {id: x5, type: m13_40, side: axis, at: I6, facing: NW}
  - {id: x6, type: sdkfz_222, side: axis, at: H6, facing: NW}
  - {id: x7, type: marder, side: axis, at: J4, facing: SW}
  - {id: x8, type: armoured_infantry, side: axis, at: J5, facing: NW}
  - {id: a1, type: motorised_infantry, side: allies, at: D5, facing: SE, markers: [hq]}
  - {id: a2, type: gun_6pdr, side: allies, at: C3, facing: SE}
  - {id: a3, type: gun_2pdr, side: allies, at: C7, facing: NE, markers: [improved_position]}
  - {id: a4, type: field_gun, side: allies, at: A4, facing: SE}
  - {id: a5, type: armoured_at, side: allies, at: B5, facing: SE}
  - {id: a6, type: humber, side: allies, at: B8, facing: NE}
  - {id: a7, type: stuart, side: allies, tracks: {arrives: "18:00"}}
  - {id: a8, type: cruiser, side: allies, tracks: {arrives: "19:00"}}
