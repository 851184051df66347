"""What leaves the staff's machine: the students' kit, hosted graders, and new labs."""
