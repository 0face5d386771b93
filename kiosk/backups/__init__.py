"""Copies of everything that staff entered or uploaded."""
