"""OBSERVE: what each page is, before anything converts it."""
