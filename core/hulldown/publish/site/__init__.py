"""A game as a static site, in which this same package runs. What a visitor runs is in `frontends/site`."""
