"""Find photos by drawing what is where. Scripts start at `ssrdesk.library.Library`."""

import os

__version__ = "0.1.0"

# Both libraries read these as they are imported; their Python switches come too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
