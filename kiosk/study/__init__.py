"""The paper's experiment and speech study, for a site to measure its own kiosk."""
