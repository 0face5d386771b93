"""Reads IMDF and OpenStreetMap files into drafts of buildings. No Django."""
