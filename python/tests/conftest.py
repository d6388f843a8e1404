import signal
import threading
import time

import pytest


@pytest.fixture
def interrupts():
    """Asserts that an endless call lets another thread run, and that Ctrl-C from there ends it."""

    def check(call):
        timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
        # A shell starts background jobs with this signal ignored.
        old = signal.signal(signal.SIGINT, signal.default_int_handler)
        started = time.monotonic()
        timer.start()
        try:
            with pytest.raises(KeyboardInterrupt):
                call()
        finally:
            timer.cancel()
            signal.signal(signal.SIGINT, old)
        assert time.monotonic() - started < 10

    return check
