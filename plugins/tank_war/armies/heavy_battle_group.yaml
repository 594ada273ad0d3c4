game: tank_war
title: Heavy battle group
platoons:
  - - {type: tiger, markers: [commander], tracks: {quality: veteran}}
    - {type: stug_3g}
    - {type: panzer_4d}
    - {type: sdkfz_222}
