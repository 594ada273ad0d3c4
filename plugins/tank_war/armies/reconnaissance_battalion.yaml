game: tank_war
title: Reconnaissance battalion
platoons:
  - - {type: stuart, markers: [commander], tracks: {radio: battalion_network}}
    - {type: stuart, count: 2}
  - - {type: greyhound, markers: [commander], tracks: {radio: company_network}}
    - {type: greyhound, count: 3}
  - - {type: jeep, markers: [commander], tracks: {radio: platoon_network}}
    - {type: jeep, count: 2}
