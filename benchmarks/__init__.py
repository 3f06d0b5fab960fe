"""Speed and memory, as ratios taken in one run. See docs/performance.md."""
