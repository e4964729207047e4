"""Where dags/ and sql/ are: beside the package in a checkout, in their own folder in a wheel."""

from pathlib import Path

_PARENT = Path(__file__).resolve().parents[1]
_ROOT = _PARENT / "ranking_core_files" if (_PARENT / "ranking_core_files").is_dir() else _PARENT

DAGS = _ROOT / "dags"
SQL = _ROOT / "sql"
FITS = Path(__file__).parent / "fits"
