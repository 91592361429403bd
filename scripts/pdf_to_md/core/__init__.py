"""The document model, geometry and limits, which every layer shares."""
