"""Remembers what each request did, so that a double tap or a resend records once."""

import secrets
import threading
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from companion.core.problems import Problem
from companion.scorekeeper.scorecard import Outcome

_KEPT = 1_000


class Receipt(NamedTuple):
    id: str
    session_id: str
    told: Sequence[str]
    problems: Sequence[Problem]


class Receipts:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_request: dict[Hashable, Receipt] = {}

    def once(self, request: Hashable, change: Callable[[], Outcome]) -> Receipt:
        with self._lock:
            if request not in self._by_request:
                outcome = change()
                receipt = Receipt(
                    secrets.token_hex(4), outcome.card.session.id, outcome.told, outcome.problems
                )
                self._by_request[request] = receipt
                if len(self._by_request) > _KEPT:
                    del self._by_request[next(iter(self._by_request))]
            return self._by_request[request]

    def find(self, receipt_id: str) -> Receipt | None:
        return next(
            (each for each in list(self._by_request.values()) if each.id == receipt_id), None
        )
