"""What a student learns from: a teacher's labels, generated sentences and a fair vocabulary."""
