from collections.abc import Sequence
from pathlib import Path
from threading import Event, Thread

from ssrdesk.errors import UserError
from ssrdesk.models.hub import Model, ensure_built


class ModelFetch:
    """Gets a pass's models in the background, so that previews need not wait for the download."""

    def __init__(self, models: Sequence[Model], folder: Path | None, stopped: Event) -> None:
        self.finished = Event()
        self.error: str | None = None
        self.download: tuple[int, int] | None = None
        self._stopped = stopped
        if lacking := [model for model in models if not model.is_built]:
            self.download = 0, lacking[0].megabytes * 10**6
            Thread(target=self._run, args=(lacking, folder), name="ssrdesk-model", daemon=True).start()
        else:
            self.finished.set()

    @property
    def ready(self) -> bool:
        return self.finished.is_set() and self.error is None

    def _run(self, models: Sequence[Model], folder: Path | None) -> None:
        try:
            for model in models:
                ensure_built(model, folder, self._on_download)
        except UserError as error:
            self.error = str(error)
        except Exception as error:
            self.error = f"{model.title} could not be prepared: {error}"
        self.download = None
        self.finished.set()

    def _on_download(self, arrived: int, size: int) -> None:
        if self._stopped.is_set():
            raise InterruptedError
        self.download = arrived, size
