game: tank_war
title: The veterans' road
description: Three battles between crews that start with 100 XP, so that skills count from the first order.
scenarios: [crossroads, high_ground, crossroads]
sides:
  allies: {army: seasoned_shermans}
  axis: {army: seasoned_panzers}
