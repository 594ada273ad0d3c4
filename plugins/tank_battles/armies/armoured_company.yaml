game: tank_battles
title: Armoured company
units:
  - {type: tank_3}
  - {type: tank_2}
  - {type: tank_1}
  - {type: trooper, count: 12}
