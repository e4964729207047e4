"""The optional parts of the package, which some ways of running the service need."""

from importlib.metadata import distributions

from ranking_core.errors import InputError

PROVIDERS = {"accounts": ["fab"], "celery": ["celery", "redis"]}


def require(extra: str, needed_by: str) -> None:
    if not all(any(distributions(name=f"apache-airflow-providers-{name}")) for name in PROVIDERS[extra]):
        raise InputError(
            f"{needed_by} needs the extra `{extra}`, which is not installed. "
            f"Install the package again with it, as `pip install '.[{extra}]'` does in a clone."
        )
