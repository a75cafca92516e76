"""Gets a model's published weights and builds its graphs, once, into a folder that all libraries share."""

import hashlib
import io
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ssrdesk.errors import UserError
from ssrdesk.user_folders import user_folder

# Told the bytes that have arrived and the bytes in all. It may raise, which abandons the download.
OnDownload = Callable[[int, int], None]


class ModelUnavailable(UserError):
    pass


@dataclass(frozen=True)
class Model:
    title: str
    repository: str
    revision: str
    sha256: dict[str, str]  # by file name
    megabytes: int
    builder: str  # a function in builders.py
    build: str  # names the built folder and stamps the index: change it with the builder's output

    @property
    def folder(self) -> Path:
        return models_folder() / self.build

    @property
    def is_built(self) -> bool:
        return self.folder.is_dir()

    def built_folder(self) -> Path:
        if not self.is_built:
            raise ModelUnavailable(f"{self.title} is not on this computer yet. Indexing fetches it.")
        return self.folder


DINO = Model(
    title="DINOv2-small",
    repository="facebook/dinov2-small",
    revision="ed25f3a31f01632728cabb09d1542f84ab7b0056",
    sha256={"model.safetensors": "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"},
    megabytes=88,
    builder="build_dino",
    build="dinov2-small-1",
)
SIGLIP = Model(
    title="SigLIP 2",
    repository="google/siglip2-base-patch16-224",
    revision="75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    sha256={
        "tokenizer.model": "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2",
        "model.safetensors": "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b",
    },
    megabytes=1505,
    builder="build_siglip",
    build="siglip2-base-1",
)


def models_folder() -> Path:
    return Path(os.environ.get("SSRDESK_MODELS") or user_folder("cache") / "models")


def ensure_built(model: Model, source: Path | None = None, on_download: OnDownload | None = None) -> Path:
    """The model's built folder. The weights come from the folder `source`, or else from the hub."""
    if model.is_built:
        return model.folder
    from filelock import FileLock

    from ssrdesk.models import builders

    source = source or download(model, on_download)
    if on_download:
        on_download(model.megabytes * 10**6, model.megabytes * 10**6)
    _verify(model, source)
    models_folder().mkdir(parents=True, exist_ok=True)
    with FileLock(models_folder() / f"{model.build}.lock"):
        if not model.is_built:
            unfinished = models_folder() / f"{model.build}.unfinished"
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            getattr(builders, model.builder)(source, unfinished)
            unfinished.rename(model.folder)
    return model.folder


def download(model: Model, on_download: OnDownload | None = None) -> Path:
    """The folder in the hub's own cache that holds the model's published files."""
    from huggingface_hub import hf_hub_download, logging, try_to_load_from_cache
    from tqdm import tqdm

    class Listener(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *args: Any, **options: Any) -> None:
            if on_download and self.total:
                on_download(int(self.n), int(self.total))

    logging.set_verbosity_error()
    for name in model.sha256:
        # hf_hub_download would make a request even for a file that it has.
        path = try_to_load_from_cache(model.repository, name, revision=model.revision)
        try:
            if not isinstance(path, str):
                path = hf_hub_download(model.repository, name, revision=model.revision, tqdm_class=Listener)
        except Exception as error:  # the hub's client raises many unrelated types
            raise ModelUnavailable(
                f"{model.title} ({model.megabytes:,} MB) could not be downloaded. "
                f"Check the connection and try again, or put {_wanted(model)} in a folder and choose that."
            ) from error
    return Path(str(path)).parent


def _verify(model: Model, source: Path) -> None:
    """Other weights would load just as well, and give wrong results under the trained heads."""
    for name, expected in model.sha256.items():
        path = source / name
        if not path.is_file():
            raise ModelUnavailable(f"{source} has no {name}. It must hold {_wanted(model)}.")
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != expected:
                raise ModelUnavailable(f"{path} is damaged or of another model. Use {_wanted(model)}.")


def _wanted(model: Model) -> str:
    files = " and ".join(model.sha256)
    return f"{files} from https://huggingface.co/{model.repository}/tree/{model.revision}"
