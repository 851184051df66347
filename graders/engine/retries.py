"""Tries a task again when the machine, and not the submission, made it fail."""

import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from graders.errors import MachineError, shortages_named
from graders.sandbox.host.shortages import ended_by_the_system

_PAUSES = (0, 1)  # seconds before each further try

Start = Callable[[Executor], Future[Any]]


class Retrying(Executor):
    """A task goes to `first`. Further tries go to `spare`, one at a time.

    That takes less memory, and a task that ends its judge cannot take others with it twice.
    After the last try, the task's future has the MachineError.
    """

    def __init__(self, first: Executor, spare: Executor) -> None:
        self._first = first
        self._spare = spare
        self._queue = ThreadPoolExecutor(1, "retries")
        self._pauses_help = True

    def submit(self, task: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        def start(executor: Executor) -> Future[Any]:
            return executor.submit(task, *arguments, **options)

        result: Future[Any] = Future()
        try:
            first_try = _with_machine_errors(partial(start, self._first))
        except MachineError:
            self._queue_up(start, result)
        else:
            result.add_done_callback(partial(_pass_on_cancelling, first_try))
            first_try.add_done_callback(partial(self._after_first_try, start, result))
        return result

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """The executors that it was given are their owner's to shut down."""
        self._queue.shutdown(wait, cancel_futures=cancel_futures)

    def _after_first_try(self, start: Start, result: Future[Any], first_try: Future[Any]) -> None:
        try:
            _with_machine_errors(first_try.result)
        except MachineError:
            self._queue_up(start, result)
        except BaseException as error:
            _fail(result, error)
        else:
            _pass_on(result, first_try)

    def _queue_up(self, start: Start, result: Future[Any]) -> None:
        try:
            with shortages_named():
                further_tries = self._queue.submit(self._try_again, start)
        except MachineError as error:
            _fail(result, error)
        except RuntimeError:  # the queue has been shut down
            _fail(result, CancelledError())
        else:
            further_tries.add_done_callback(partial(_pass_on, result))

    def _try_again(self, start: Start) -> Any:
        for pause in _PAUSES:
            if self._pauses_help:
                time.sleep(pause)
            try:
                value = _with_machine_errors(lambda: start(self._spare).result())
            except MachineError as error:
                failure = error
            else:
                self._pauses_help = True
                return value
        self._pauses_help = False  # or a disk that stays full would cost a pause for every task of the class
        raise failure


def _with_machine_errors(action: Callable[[], Any]) -> Any:
    """Calls `action`, and raises a MachineError for any way in which the machine fails."""
    try:
        with shortages_named():
            return action()
    except BrokenExecutor:
        raise ended_by_the_system("a judge's process") from None


def _pass_on(result: Future[Any], finished: Future[Any]) -> None:
    try:
        value = finished.result()
    except BaseException as error:
        _fail(result, error)
    else:
        with suppress(InvalidStateError):  # it was cancelled
            result.set_result(value)


def _pass_on_cancelling(first_try: Future[Any], result: Future[Any]) -> None:
    if result.cancelled():
        first_try.cancel()


def _fail(result: Future[Any], error: BaseException) -> None:
    with suppress(InvalidStateError):
        result.set_exception(error)
