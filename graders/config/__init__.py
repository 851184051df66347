"""Reads a lab's folder and a course's file."""
