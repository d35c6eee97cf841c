"""`python -m sokotui`."""

import os
import sys

# `-m` puts the working directory first, where a user's own levels.py would shadow our package.
if sys.path[0] == os.getcwd():
    sys.path.append(sys.path.pop(0))

if __name__ == "__main__":
    from sokotui.cli import main

    main()
