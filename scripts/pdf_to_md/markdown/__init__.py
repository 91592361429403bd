"""The one writer of Markdown, and the reader that brings other converters' Markdown to it."""
