game: tank_war
title: Seasoned Panzers
description: Every crew has 100 XP to spend.
platoons:
  - tracks: {xp: 100}
    units:
      - {type: panzer_4g, markers: [commander], tracks: {radio: platoon_network}}
      - {type: panzer_4g, count: 2}
  - tracks: {xp: 100}
    units:
      - {type: panzer_4d, markers: [commander]}
      - {type: sdkfz_222, count: 2}
