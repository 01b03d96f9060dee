"""Run each as `python -m benchmarks.NAME` from the project's folder. See docs/figures.md."""
