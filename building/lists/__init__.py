"""Lists of places and of people, as staff keep them in spreadsheets."""
