# Characters to expect of a page that has no text of its own to compare with. Every other cutoff is fixed in
# scripts/pdf_to_md/verify/thresholds.py.
baseline_per_layout:
  body: 300
  slide: 300
