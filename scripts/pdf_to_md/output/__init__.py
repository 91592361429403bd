"""The files that a conversion leaves, and the work folder of one that is unfinished."""
