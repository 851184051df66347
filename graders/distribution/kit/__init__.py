"""What students download: a lab's starter and handout, and a Bellmark without the staff's part."""
