"""Where this user's data, cache, settings and logs belong."""

import os
from pathlib import Path
from typing import Literal

import appdirs

_FINDERS = {
    "data": appdirs.user_data_dir,
    "cache": appdirs.user_cache_dir,
    "config": appdirs.user_config_dir,
    "log": appdirs.user_log_dir,
}


def user_folder(kind: Literal["data", "cache", "config", "log"]) -> Path:
    drop_invalid_xdg_variables()
    return Path(_FINDERS[kind]("ssrdesk", appauthor=False))


def drop_invalid_xdg_variables() -> None:
    """By the XDG specification, an empty or relative value means the default. appdirs, send2trash and
    huggingface_hub would each take it for a path under the working folder."""
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        if not os.path.isabs(os.path.expanduser(os.environ.get(name, ""))):
            os.environ.pop(name, None)
