"""The backends other than our own readers and the agent."""
