"""Tasks for workers, in a module that they can import."""

import os
import signal
import time
from pathlib import Path


def misbehave(item):
    """Return the item, after doing what it says."""
    action, marker = item
    if action == "die once" and not os.path.exists(marker):
        Path(marker).touch()
        action = "die"
    if action == "die":
        with open(f"{marker}.tries", "a") as log:
            log.write("x")
        os.kill(os.getpid(), signal.SIGKILL)
    if action == "raise":
        raise KeyError("mistake")
    if action == "hang":
        time.sleep(1000)
    if action == "eat":
        bytearray(2**40)
    return action


def process_id(_):
    return os.getpid()
