game: squads
title: The crossroads
description: Three objectives lie across the middle of the table, with woods on each flank.
features:
  - {type: objective, at: [10, 18], diameter: 1}
  - {type: objective, at: [24, 18], diameter: 1}
  - {type: objective, at: [38, 18], diameter: 1}
  - {type: woods, at: [9, 21], diameter: 8}
  - {type: woods, at: [39, 15], diameter: 8}
  - {type: ruin, at: [17, 13], length: 2, width: 5}
  - {type: ruin, at: [31, 23], length: 2, width: 5}
units:
  - {type: rifle_squad, side: red, figures: 10}
  - {type: rifle_squad, side: red, figures: 8}
  - {type: rifle_squad, side: red, figures: 8}
  - {type: raiding_party, side: red, figures: 6}
  - {type: rifle_squad, side: blue, figures: 10}
  - {type: rifle_squad, side: blue, figures: 8}
  - {type: rifle_squad, side: blue, figures: 8}
  - {type: raiding_party, side: blue, figures: 6}
