"""The checks that tabular labs share."""
