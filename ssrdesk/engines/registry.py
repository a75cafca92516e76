from functools import cache

from ssrdesk.engines.dino.engine import DinoEngine
from ssrdesk.engines.protocol import Engine
from ssrdesk.errors import UserError

DEFAULT_ENGINE = "dino"
ENGINES = {"dino": DinoEngine}


@cache
def get_engine(name: str) -> Engine:
    if name.lower() not in ENGINES:
        raise UserError(f"There is no engine named {name!r}. The engines are: {', '.join(ENGINES)}.")
    return ENGINES[name.lower()]()
