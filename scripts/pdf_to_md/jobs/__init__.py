"""Batches: worker processes, and the state from which an unfinished job resumes."""
