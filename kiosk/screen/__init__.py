"""What a kiosk shows besides answers: its look, notices, browsing and the phone page."""
