"""Two fencers on a line. The first to land a hit wins."""
