"""The engines by name. Each is imported only when it is used."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from ssrdesk.engines.protocol import Engine
from ssrdesk.errors import UserError


class EngineEntry(NamedTuple):
    module: str  # under ssrdesk.engines
    class_name: str
    description: str


DEFAULT_ENGINE = "dino"
ENGINES = {
    "dino": EngineEntry("dino.engine", "DinoEngine", "DINOv2 with trained heads: the most accurate"),
    "ssr-svm": EngineEntry("ssr_svm.engine", "SsrSvmEngine", "Lim and Jin's system: needs no download"),
    "context": EngineEntry("context.engine", "ContextEngine", "Wang, Song and Zhang's system: keywords"),
    "cto": EngineEntry("baselines.cto", "CtoEngine", "Baseline: local colour histograms and texture"),
    "histogram": EngineEntry("baselines.histogram", "HistogramEngine", "Baseline: colour histogram"),
    "coherence": EngineEntry("baselines.coherence", "CoherenceEngine", "Baseline: colour coherence vector"),
    "keyblock": EngineEntry("baselines.keyblock", "KeyblockEngine", "Baseline: histogram of keyblocks"),
}


def get_engine(name: str) -> Engine:
    if name.lower() not in ENGINES:
        raise UserError(f"There is no engine named {name!r}. The engines are: {', '.join(ENGINES)}.")
    return _make(ENGINES[name.lower()])


@cache
def _make(entry: EngineEntry) -> Engine:
    return getattr(import_module(f"ssrdesk.engines.{entry.module}"), entry.class_name)()
