"""VERIFY: gates that compare Markdown with its source."""
