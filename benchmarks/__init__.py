"""Speed and memory, as ratios taken in one run. See docs/performance.md."""

import os

# Its idle threads spin, which would count as the processor time of whatever came next.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
