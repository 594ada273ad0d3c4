game: tank_war
title: Seasoned Shermans
description: Every crew has 100 XP to spend.
platoons:
  - tracks: {xp: 100}
    units:
      - {type: sherman, markers: [commander], tracks: {radio: company_network}}
      - {type: sherman, count: 2}
  - tracks: {xp: 100}
    units:
      - {type: stuart, markers: [commander]}
      - {type: stuart}
      - {type: greyhound}
