"""The settings of `course lab` that have to be worked out."""

import os
import sys
from pathlib import Path

c = get_config()  # noqa: F821
c.ServerApp.tornado_settings.update({"static_custom_path": [str(Path(__file__).parent / "custom")]})

# Started without a terminal, Jupyter would open login shells, which may drop `course` from PATH.
if os.name != "nt" and not sys.stdout.isatty():
    c.ServerApp.terminado_settings.update({"shell_command": [os.environ.get("SHELL") or "sh"]})
