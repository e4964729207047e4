"""The `rankings` command for the tenfold size, whose seasons run centuries past the real date."""

from datetime import date

from ranking_core.jobs import clock


def allow_any_pinned_day() -> None:
    """In this process only. The product itself has no way to stand on a day to come."""
    clock.real_today = lambda: date.max


if __name__ == "__main__":
    from ranking_core.cli.main import main

    allow_any_pinned_day()
    main()
