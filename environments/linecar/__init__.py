"""A car that follows a line with three infrared sensors. After Bodobolero's CarSimulator."""
