"""A simulated world, served on loopback in the sources' shapes. The demo and the tests scrape it.

with serve(date(2025, 1, 15)) as mirror:    # RANKINGS_MIRROR=mirror.url
    mirror.today = date(2025, 1, 20)
    mirror.intercept = lambda request, reply: Reply(503) if "summary" in request.path else reply
    mirror.calls["site.api.espn.com"]
    mirror.world.strengths(league.name, mirror.today)
"""

from ranking_core.demo.history import write_history
from ranking_core.demo.server import Mirror, Reply, Request, serve
from ranking_core.demo.world import World

__all__ = ["Mirror", "Reply", "Request", "World", "serve", "write_history"]
