"""Tables of units and charts, from text as spreadsheets save it to the declarations that it stands for."""
