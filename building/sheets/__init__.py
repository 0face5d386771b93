"""Uploaded floor plans as pictures with labels, and outlines traced from them. No Django."""
