"""The pages and crops that the agent reads."""
