"""What to type, in another terminal, to run the `rankings` that is running now."""

import os
import shlex
import shutil
import sys
from pathlib import Path


def command() -> str:
    if given := os.getenv("POWER_RANKINGS_COMMAND"):  # By `run` and by Compose.
        return given
    program, found = Path(sys.argv[0]).absolute(), shutil.which("rankings")
    # A virtual environment is on the PATH only of the terminal that activated it.
    if found and Path(found).resolve() == program.resolve() and not _is_in_an_environment(Path(found)):
        return "rankings"
    return shlex.quote(str(program))


def _is_in_an_environment(program: Path) -> bool:
    return any((program.parent.parent / sign).exists() for sign in ("pyvenv.cfg", "conda-meta"))
