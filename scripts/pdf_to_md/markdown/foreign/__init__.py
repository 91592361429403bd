"""Reads the Markdown of other backends, and of the agent, into the document model."""
