"""What the declarations say under `[sources.NAME]`."""

import pytest

from ranking_core.errors import InputError
from ranking_core.leagues import shipped
from ranking_core.leagues.declaration import checked
from ranking_core.sources import source_named


@pytest.mark.parametrize("league", shipped().values(), ids=lambda league: league.name)
def test_a_shipped_league_asks_each_source_only_for_what_it_has(league):
    for name in league.sources:
        source = source_named(name)
        topic, _ = source.probe(league.last_day(2022), league)
        assert topic in source.options.of(league).topics
        assert set(source.options.of(league).topics) <= {feed.topic for feed in source.feeds}


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("espn", {"slug": "../x"}, "espn.slug: expected str matching"),
        ("espn", {"league": 1}, "espn.league: there is no such key"),
        ("espn", {"topics": ["futures"]}, "espn: the topic futures needs a title_market"),
        ("odds_api", {"topics": ["futures"]}, "odds_api: the topic futures needs a title"),
    ],
)
def test_a_wrong_key_is_named(name, changes, message):
    with pytest.raises(InputError, match=message):
        checked(shipped()["wnba"].sources[name] | changes, source_named(name).options, name)
