"""Properties and diagnoses that labs share."""
