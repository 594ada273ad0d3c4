game: tank_battles
title: Infantry company
units:
  - {type: tank_2}
  - {type: tank_1}
  - {type: trooper, count: 21}
