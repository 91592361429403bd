"""Convert PDF, HWP and HWPX files to verified Markdown."""
