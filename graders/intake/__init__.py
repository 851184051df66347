"""Finds submissions in what staff or students point at, and reads them."""
