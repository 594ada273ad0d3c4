game: squads
title: A platoon
units:
  - {type: rifle_squad, figures: 10}
  - {type: rifle_squad, figures: 8, count: 2}
  - {type: raiding_party, figures: 6}
