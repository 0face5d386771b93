"""Where staff see what needs attention, and teach the kiosk from its misses."""
