game: blocks
title: Three towns
description: Equal armies of seven blocks, two of them dummies.
# The blocks have no ids here, so they are numbered at random, and nobody can tell from this file which is which.
terrain:
  B4: town
  D4: town
  F4: town
  C3: woods
  E3: woods
  C6: woods
  E6: woods
units:
  - {type: guard, side: red}
  - {type: foot, side: red}
  - {type: foot, side: red}
  - {type: horse, side: red}
  - {type: horse, side: red}
  - {type: dummy, side: red}
  - {type: dummy, side: red}
  - {type: guard, side: blue}
  - {type: foot, side: blue}
  - {type: foot, side: blue}
  - {type: horse, side: blue}
  - {type: horse, side: blue}
  - {type: dummy, side: blue}
  - {type: dummy, side: blue}
