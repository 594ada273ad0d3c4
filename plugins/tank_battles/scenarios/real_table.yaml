# The usual game with real pieces. Put the three turrets wherever you like: the umpire only needs their names.
game: tank_battles
options: {umpire: yes}
sides:
  red: {army: infantry_company}
  blue: {army: armoured_company}
  green: {army: armoured_company}
  gold: {army: infantry_company}
  orange: {army: infantry_company}
  purple: {army: armoured_company}
  white: {army: armoured_company}
  black: {army: infantry_company}
features:
  - {id: north, type: turret, at: [48, 41]}
  - {id: centre, type: turret, at: [48, 24]}
  - {id: south, type: turret, at: [48, 7]}
