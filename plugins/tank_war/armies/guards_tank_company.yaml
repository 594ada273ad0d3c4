game: tank_war
title: Guards tank company
platoons:
  - - {type: t34_85, markers: [commander]}
    - {type: t34_76, count: 2}
  - - {type: matilda, markers: [commander], tracks: {radio: platoon_network, quality: inexperienced}}
    - {type: matilda, count: 2, tracks: {quality: inexperienced}}
