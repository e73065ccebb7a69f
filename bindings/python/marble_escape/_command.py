"""The command `marble-escape`."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python has changed what these two do, and the command expects them as it would inherit them.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return run_command(sys.argv)
