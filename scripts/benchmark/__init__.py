"""Measures the judge beside its baselines. docs/performance.md has the method."""
