"""Everything that the kiosk says, in words."""
