game: tank_war
title: Three days
description: The same two companies fight three battles. Crews that survive keep their XP, skills and quality.
scenarios: [crossroads, high_ground, crossroads]
sides:
  allies: {army: sherman_company}
  axis: {army: panzer_company}
