"""The five steps for one document. Start at pipeline.py."""
