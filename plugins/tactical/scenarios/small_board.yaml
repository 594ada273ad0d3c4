game: tactical
title: The small board
options: {size: 6}
