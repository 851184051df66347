"""Text that people wrote: from its bytes, to the values in it, and back to something safe to show."""
