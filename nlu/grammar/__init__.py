"""JSGF: one tree that serves matching, sampling and the recogniser's constraints."""
