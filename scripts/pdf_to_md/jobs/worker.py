"""The process in which documents are opened, so that a file which crashes or hangs takes only itself."""

import faulthandler
import gc
import os
import pickle
import signal
import sys

from pdf_to_md.core.limits import beat, listeners
from pdf_to_md.errors import explain

# A page is tens of thousands of short-lived tuples and almost no cycles. At Python's default of 700 the
# collector takes a tenth of the time.
OBJECTS_BETWEEN_COLLECTIONS = 200_000


def serve() -> None:
    """Answers pickled calls on standard input until it closes."""
    answers = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)  # libraries print
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that a write under way is cleaned up
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

    def send(kind: str, value: object) -> None:
        answers.write(pickle.dumps((kind, value)))
        answers.flush()

    def on_beat(seconds: float, done: float | None) -> None:
        # This timer needs no interpreter lock, so it ends a hang inside MuPDF, even when our parent is gone.
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        send("beat", (os.getpid(), seconds, done))

    listeners.append(on_beat)
    calls = os.fdopen(0, "rb")
    while calls.peek(1):
        call = pickle.load(calls)
        try:
            beat()
            answer = call()
        except Exception as error:
            answer = explain(error)
        faulthandler.cancel_dump_traceback_later()
        send("answer", answer)
    os._exit(0)  # tearing down the libraries takes longer than converting a small file
