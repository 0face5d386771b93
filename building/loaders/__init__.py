"""Reads the database into the plain data that the rest of Foyer works on."""
