game: tank_war
title: Sherman company
platoons:
  - - {type: sherman, markers: [commander], tracks: {radio: company_network}}
    - {type: sherman, count: 2}
  - - {type: stuart, markers: [commander], tracks: {radio: platoon_network}}
    - {type: stuart, count: 2}
