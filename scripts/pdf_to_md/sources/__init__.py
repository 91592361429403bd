"""Opens a file as what it is, and gives the five steps one view of PDF and HWP."""
