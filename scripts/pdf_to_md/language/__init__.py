"""What letters and words alone tell, whatever the format."""
