"""The review page and the preview: Markdown as HTML that runs nothing and fetches nothing."""
