"""Settings for a process that makes and drops many objects. They change no result."""

import gc
import os
import sys

_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # options of glibc's `mallopt`


def tune_process() -> None:
    """Only for processes that are predigest's own: the command line and its workers."""
    gc.set_threshold(200_000, 50, 100)  # there are few cycles, and the default schedule costs a third of the time
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if sys.platform == "linux":
        import ctypes

        # Keeps freed memory for reuse. Handing it back, and faulting it in again, costs a twentieth.
        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            for option, megabytes in ((_TRIM_THRESHOLD, 128), (_TOP_PAD, 16), (_MMAP_THRESHOLD, 32)):
                mallopt(option, megabytes * 2**20)
