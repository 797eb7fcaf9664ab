"""A process that runs functions for the engine, one request at a time.

A message is a count of parts, each part's length, and then the parts. The numbers are 32-bit and
big-endian. The requests are:

    load, then a name and a source text for each of the other modules
    define, id, form, "text" or "module", the text or the module's name, function, flags, schema
    call, id, Arrow streams

The replies are `ok` with any result, and `error` with a type, a message, a traceback and a row.
"""

from __future__ import annotations

import contextlib
import importlib
import linecache
import os
import signal
import struct
import sys
import threading
import time
import traceback
from types import ModuleType
from typing import Any, BinaryIO

GREETING = b"\0lazuli\n"


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes to new descriptors, so that even native code prints to standard error."""
    requests, replies = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    if hasattr(os, "register_at_fork"):
        # A child that kept the pipes open would hide this process's crash from the engine.
        os.register_at_fork(after_in_child=lambda: os.dup2(nothing, requests))
        os.register_at_fork(after_in_child=lambda: os.dup2(nothing, replies))
    with contextlib.suppress(ImportError, AttributeError, OSError):
        import fcntl

        for pipe in (requests, replies):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)  # A whole batch, so nobody waits midway.
    return open(requests, "rb"), open(replies, "wb")


def exit_with_parent(parent: int) -> None:
    """A busy process would not notice that a killed JVM had closed its pipe."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def read_message(pipe: BinaryIO) -> list[bytes]:
    header = pipe.read(4)
    if len(header) < 4:
        os._exit(0)
    (count,) = struct.unpack(">i", header)
    return [pipe.read(length) for length in struct.unpack(f">{count}i", pipe.read(4 * count))]


def write_message(pipe: BinaryIO, parts: list[Any]) -> None:
    pipe.write(struct.pack(f">{1 + len(parts)}i", len(parts), *map(len, parts)))
    for part in parts:
        pipe.write(part)
    pipe.flush()


def load(name: str, text: str) -> ModuleType:
    """Runs source text as a module whose lines show in a traceback."""
    file = f"<{name}>"
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
    module = sys.modules[name] = ModuleType(name)
    exec(compile(text, file, "exec", dont_inherit=True), module.__dict__)
    return module


class Worker:
    def __init__(self) -> None:
        self.forms: dict[bytes, Any] = {}
        self.sources: dict[str, ModuleType] = {}
        self.current: Any = None

    def answer(self, request: list[bytes]) -> list[Any]:
        self.current = None
        try:
            return [b"ok", *getattr(self, request[0].decode())(*request[1:])]
        except BaseException as error:
            return [b"error", *(text.encode(errors="replace") for text in self.describe(error))]

    def load(self, *modules: bytes) -> list[Any]:
        for name, text in zip(modules[::2], modules[1::2]):
            load(name.decode(), text.decode())
        self.ipc = importlib.import_module("pyarrow.ipc")
        self.arrow = sys.modules["pyarrow"]
        self.arrow.set_cpu_count(1)  # The engine runs a process for each thread.
        return []

    def define(self, number: bytes, *parts: bytes) -> list[Any]:
        form, origin, source, name, flags = (part.decode() for part in parts[:-1])
        if origin == "module":
            module = importlib.import_module(source)
        elif (module := self.sources.get(source)) is None:
            module = self.sources[source] = load(f"source_{len(self.sources) + 1}", source)
        self.forms[number] = getattr(sys.modules["lazuli_forms"], form)(
            getattr(module, name),
            self.ipc.open_stream(parts[-1]).schema,
            uses_pandas="pandas" in flags,
            is_deterministic="deterministic" in flags,
        )
        return []

    def call(self, number: bytes, *streams: bytes) -> list[Any]:
        form = self.current = self.forms[number]
        form.row = -1
        with form.options():
            batches = form.call(*(self.ipc.open_stream(stream).read_all() for stream in streams))
        sink = self.arrow.BufferOutputStream()
        with self.ipc.new_stream(sink, form.result) as writer:
            for batch in batches:
                writer.write_batch(batch)
        return [sink.getvalue()]

    def describe(self, error: BaseException) -> list[str]:
        frames = traceback.TracebackException.from_exception(error)
        message = str(frames)  # The error's own text, even if its __str__ fails.
        if isinstance(error, ImportError):
            message += (
                f"\nThe interpreter is {sys.executable}."
                " Install the package there, or set python.executable or python.path."
            )
        frames.stack[:] = [
            frame for frame in frames.stack if not frame.filename.startswith("<lazuli_")
        ]
        shown = frames.stack or isinstance(error, SyntaxError)
        return [
            type(error).__name__,
            message,
            "".join(frames.format()) if shown else "",
            str(self.current.row if self.current else -1),
        ]


def main() -> None:
    requests, replies = take_pipes()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C in a shell is for the JVM to act on.
    threading.Thread(target=exit_with_parent, args=(os.getppid(),), daemon=True).start()
    replies.write(GREETING)
    replies.flush()
    worker = Worker()
    while True:
        write_message(replies, worker.answer(read_message(requests)))


main()
