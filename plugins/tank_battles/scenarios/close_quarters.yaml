# Red has moved. Four troopers face three, and a tank has a shot at 20 inches.
game: tank_battles
first: red
options: {objective: elimination}
tracks: {halted: yes}
units:
  - {id: r1, type: trooper, side: red, at: [47, 22]}
  - {id: r2, type: trooper, side: red, at: [47, 23]}
  - {id: r3, type: trooper, side: red, at: [47, 24]}
  - {id: r4, type: trooper, side: red, at: [47, 25]}
  - {id: r5, type: tank_2, side: red, at: [40, 36], facing: 90}
  - {id: b1, type: trooper, side: blue, at: [48, 22]}
  - {id: b2, type: trooper, side: blue, at: [48, 23]}
  - {id: b3, type: trooper, side: blue, at: [48, 24]}
  - {id: b4, type: tank_1, side: blue, at: [60, 36], facing: 270}
