"""How Compose reads its file."""

import json
import os
from functools import partial

import pytest

from tests.container.compose import COMPOSE, read_config

pytestmark = pytest.mark.skipif(not COMPOSE and not os.getenv("CI"), reason="Needs docker-compose")


@pytest.fixture
def configure(tmp_path):
    return partial(read_config, tmp_path)


def test_there_is_no_default_password(configure):
    result = configure("")
    assert result.returncode
    assert "POSTGRES_PASSWORD" in result.stderr


def test_the_service_has_health_checks_a_volume_and_only_loopback_ports(configure):
    services = json.loads(configure("POSTGRES_PASSWORD=first\nRANKINGS_WINDOW=auto").stdout)["services"]
    assert set(services) == {"postgres", "setup", "rankings"}
    assert (services["setup"]["restart"], services["setup"].get("ports")) == ("no", None)
    for service in (services["postgres"], services["rankings"]):
        assert service["healthcheck"]["test"]
        assert [port["host_ip"] for port in service["ports"]] == ["127.0.0.1"]
        assert [volume["type"] for volume in service["volumes"]] == ["volume"]
    assert services["rankings"]["environment"]["RANKINGS_WINDOW"] == "auto"
    assert services["rankings"]["environment"]["RANKINGS_BROKER_URL"] == ""


def test_the_celery_profile_adds_redis_and_workers(configure):
    dotenv = "POSTGRES_PASSWORD=first\nREDIS_PASSWORD=second\nCOMPOSE_PROFILES=celery"
    services = json.loads(configure(dotenv).stdout)["services"]
    for name in ("rankings", "worker"):
        assert services[name]["environment"]["RANKINGS_BROKER_URL"] == "redis://:second@redis:6379/0"
        assert "first" not in services[name]["environment"].values()
        assert "first" not in services[name]["environment"]["RANKINGS_DATABASE_URL"]
    assert "second" not in str(services["redis"]["command"])
    assert "ports" not in services["redis"]
