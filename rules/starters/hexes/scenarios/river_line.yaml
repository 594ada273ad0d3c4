game: hexes
title: The river line
description: The river runs from north to south. Two of blue's three towns lie behind it.
first: red
terrain: {E2: town, H4: town, G7: town, C5: woods, D5: woods, G2: woods, H6: woods}
edges:
  - {type: river, at: [F1, F2, F3, F4, F5, F6, F7], facing: [NE, SE]}
  - {type: river, at: F8, facing: NE}
places:
  E2: {tracks: {owner: blue}}
  H4: {tracks: {owner: blue}}
  G7: {tracks: {owner: blue}}
units:
  - {type: armour, side: red, at: A3}
  - {type: armour, side: red, at: A6}
  - {type: infantry, side: red, at: B2}
  - {type: infantry, side: red, at: B3}
  - {type: infantry, side: red, at: B6}
  - {type: infantry, side: red, at: B7}
  - {type: militia, side: blue, at: E2}
  - {type: militia, side: blue, at: G7}
  - {type: infantry, side: blue, at: H4}
  - {type: infantry, side: blue, at: H5}
  - {type: armour, side: blue, at: J4}
  - {type: infantry, side: blue, at: I2}
