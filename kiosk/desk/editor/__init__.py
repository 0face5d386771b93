"""The grammar editor: what a draft would do, before it is saved."""
