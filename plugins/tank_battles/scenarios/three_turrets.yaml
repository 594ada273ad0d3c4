# The usual game. It seats up to eight, with the option players.
game: tank_battles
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
  - {type: obstacle, at: [32, 33], length: 8, width: 4}
  - {type: obstacle, at: [64, 15], length: 8, width: 4}
