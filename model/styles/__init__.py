"""Style classifiers: ours, and those of both papers."""
