"""CI has no Docker engine, so all that is checked of the containers is how Compose reads its file."""

import json
import os
import shutil
import subprocess

import pytest

COMPOSE = shutil.which("docker-compose")

pytestmark = pytest.mark.skipif(not COMPOSE and not os.getenv("CI"), reason="Needs docker-compose")


@pytest.fixture
def configure(pytestconfig, tmp_path):
    shutil.copy(pytestconfig.rootpath / "docker-compose.yml", tmp_path)

    def configure(dotenv):
        (tmp_path / ".env").write_text(dotenv)
        command = [COMPOSE or "docker-compose", "config", "--format=json"]
        return subprocess.run(command, cwd=tmp_path, env={"HOME": tmp_path}, capture_output=True, text=True)

    return configure


def test_there_is_no_default_password(configure):
    result = configure("")
    assert result.returncode
    assert "POSTGRES_PASSWORD" in result.stderr


def test_the_service_has_health_checks_a_volume_and_only_loopback_ports(configure):
    services = json.loads(configure("POSTGRES_PASSWORD=first\nRANKINGS_WINDOW=auto").stdout)["services"]
    assert set(services) == {"postgres", "rankings"}
    for service in services.values():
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
    assert "second" not in str(services["redis"]["command"])
    assert "ports" not in services["redis"]
