"""Finds the way through a plan. Plain data in, manoeuvres out; no Django."""
