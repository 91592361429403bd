"""Batches of documents, and the worker processes that run them."""
