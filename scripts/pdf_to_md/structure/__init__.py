"""Headings, outlines, frames and banners, by one set of rules for every reader."""
