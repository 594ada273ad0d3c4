game: convoy
title: The Raiders
units:
  - {type: tank, id: brute}
  - {type: car, count: 2}
