"""Runs the command in its arguments, and prints its seconds, its CPU seconds and its peak memory.

It is a process of its own because the peak that a system reports for a child is never below its parent's.
"""

import os
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    output_to_stderr = (os.POSIX_SPAWN_DUP2, 2, 1)
    child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[output_to_stderr])
    _, status, usage = os.wait4(child, 0)
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)
    sys.exit(os.waitstatus_to_exitcode(status))
