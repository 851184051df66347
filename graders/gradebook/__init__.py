"""What `grade` keeps in its output folder, and the final grades that follow from it."""
