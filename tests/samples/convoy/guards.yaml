version: 1
game: convoy
title: The Guards
tracks: {radio: yes}
platoons:
  - units:
      - {type: tank, id: boss, markers: [leader], tracks: {xp: 30}}
      - {type: tank, id: t, count: 2}
units:
  - {type: car}
