"""A network between the browser and the server, which can be slow or dead."""

import contextlib
import queue
import socket
import threading
import time


class Network:
    def __init__(self, server, delay=0):
        """`delay` is in seconds, each way."""
        self.delay = delay
        self.is_up = threading.Event()
        self.is_up.set()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.control = server.control.replace(f":{server.port}/", f":{self.listener.getsockname()[1]}/")
        self.start(self.accept, server.port)

    @staticmethod
    def start(work, *arguments):
        def run():
            with contextlib.suppress(OSError):
                work(*arguments)

        threading.Thread(target=run, daemon=True).start()

    def accept(self, port):
        while True:
            ends = [self.listener.accept()[0], socket.create_connection(("127.0.0.1", port))]
            for source, sink in (ends, ends[::-1]):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                on_the_way = queue.Queue()
                self.start(self.take, source, on_the_way)
                self.start(self.give, sink, on_the_way)

    def take(self, source, on_the_way):
        try:
            while data := source.recv(65536):
                on_the_way.put((time.monotonic() + self.delay, data))
        finally:
            on_the_way.put((0, b""))

    def give(self, sink, on_the_way):
        for due, data in iter(on_the_way.get, (0, b"")):
            time.sleep(max(due - time.monotonic(), 0))
            self.is_up.wait()
            sink.sendall(data)
        self.is_up.wait()
        sink.shutdown(socket.SHUT_WR)
