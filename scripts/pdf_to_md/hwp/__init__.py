"""The native HWP 5 and HWPX readers."""
