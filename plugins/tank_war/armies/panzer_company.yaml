game: tank_war
title: Panzer company
platoons:
  - - {type: panzer_4g, markers: [commander], tracks: {radio: platoon_network}}
    - {type: panzer_4g, count: 2}
  - - {type: sdkfz_222, markers: [commander]}
    - {type: sdkfz_222}
    - {type: sdkfz_251_10, tracks: {quality: inexperienced}}
