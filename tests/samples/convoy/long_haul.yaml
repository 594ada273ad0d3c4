game: convoy
title: The long haul
scenarios: [road, road.yaml]
sides:
  red: {army: guards}
  blue: {army: raiders}
