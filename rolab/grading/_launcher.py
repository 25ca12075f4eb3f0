"""Confine this process with Landlock, and then become the kernel. Its children stay confined.

python _launcher.py '{"read": [...], "write": [...]}' COMMAND...

It is run by its path, and imports little, since Landlock binds only threads that start after it.
"""

import json
import os
import sys

from py_landlock import AccessFs, Landlock

DEVICES = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"]

if __name__ == "__main__":
    rights, command = json.loads(sys.argv[1]), sys.argv[2:]
    reading = AccessFs.READ_FILE | AccessFs.READ_DIR | AccessFs.EXECUTE
    everything = ~(AccessFs.MAKE_CHAR | AccessFs.MAKE_BLOCK)
    rules = Landlock(strict=False)  # an older Linux gives what it can; no TCP port is allowed
    for path in rights["read"]:
        rules.add_path_rule(path, access=reading if os.path.isdir(path) else AccessFs.READ_FILE)
    rules.add_path_rule(*rights["write"], access=everything)
    rules.add_path_rule(*DEVICES, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.apply()
    os.execvp(command[0], command)
