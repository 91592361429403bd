"""The gates for an HWP."""
