import socket

from ranking_core.local.home import ANY_PORT, free_port, reserved_port, saved_port


def test_homes_that_start_at_once_get_different_ports(tmp_path):
    choices = [free_port(ANY_PORT), ANY_PORT]
    with (
        reserved_port(tmp_path / "first", "airflow", choices) as first,
        reserved_port(tmp_path / "second", "airflow", choices) as second,
    ):
        assert first == choices[0] == free_port(first)
        assert first != second == saved_port(tmp_path / "second", "airflow")


def test_a_busy_port_that_was_asked_for_is_named(installation):
    with socket.create_server(("127.0.0.1", ANY_PORT)) as other:
        port = other.getsockname()[1]
        refused = installation.run("up", "--port", port)
    assert refused.returncode == 1
    assert f"Port {port} on 127.0.0.1 is busy" in refused.stderr
