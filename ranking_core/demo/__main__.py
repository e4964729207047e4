"""Serves the simulated world until interrupted, after printing its address."""

import argparse
from contextlib import suppress
from datetime import date, datetime

from ranking_core.demo.basketball import LEAGUE
from ranking_core.demo.server import Mirror
from ranking_core.demo.world import World


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ranking_core.demo", description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    parser.add_argument(
        "--today", type=date.fromisoformat, help="default: the date in the basketball league's time zone"
    )
    options = parser.parse_args()
    if options.today and options.today > datetime.now(LEAGUE.zone).date():
        parser.error(f"{options.today} is in the future")
    try:
        mirror = Mirror(World(), options.today, options.port)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on port {options.port}: {error}")
    with mirror, suppress(KeyboardInterrupt):
        print(mirror.url, flush=True)
        mirror.serve_forever()


if __name__ == "__main__":
    main()
