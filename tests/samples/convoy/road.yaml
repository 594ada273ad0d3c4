game: convoy
title: The road
sides:
  red: {army: guards.yaml}
  blue: {army: raiders}
