"""A relay on loopback that has the delay and the bandwidth of a remote link."""

import socket
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from threading import Lock, Thread
from urllib.parse import urlsplit


@dataclass
class Link:
    """One direction of the link, which all connections share. Its rate may be changed in use."""

    bits_per_second: float
    seconds: float
    free_at: float = 0.0
    lock: Lock = field(default_factory=Lock)

    def arrival(self, size):
        with self.lock:
            self.free_at = max(self.free_at, time.monotonic()) + 8 * size / self.bits_per_second
            return self.free_at + self.seconds


@contextmanager
def slow_link(server, bits_per_second=8e6, round_trip=0.06):
    """Yield the server as seen through the link, and the link's direction towards the browser."""
    up, down = (Link(bits_per_second, round_trip / 2) for _ in range(2))

    def accept():
        with suppress(OSError):
            while True:
                near = listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
                sockets.extend([near, far])
                for ends in ((near, far, up), (far, near, down)):
                    Thread(target=_relay, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        sockets = [listener]
        Thread(target=accept, daemon=True).start()
        try:
            yield replace(server, url=f"http://127.0.0.1:{listener.getsockname()[1]}"), down
        finally:
            for each in sockets:
                with suppress(OSError), each:
                    each.shutdown(socket.SHUT_RDWR)


def _relay(source, target, link):
    travelling = SimpleQueue()

    def deliver():
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for arrival, data in iter(travelling.get, None):
                time.sleep(max(0, arrival - time.monotonic()))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    Thread(target=deliver, daemon=True).start()
    with suppress(OSError):
        while data := source.recv(1 << 14):
            travelling.put((link.arrival(len(data)), data))
    travelling.put(None)
