game: tactical
title: The standard game
