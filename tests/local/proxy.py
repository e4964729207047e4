"""nginx on loopback, with the manual's configuration and a self-signed certificate."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from ranking_core.local.home import is_listening
from tests.service import wait_for

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
MANUAL = Path(__file__).parents[2] / "docs/accounts.md"


@contextmanager
def tls_proxy(folder, port, ui_url):
    """Gives the certificate's file."""
    certificate = folder / "fullchain.pem"
    subject = ["-subj", "/CN=rankings", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", folder / "privkey.pem", "-out", certificate]
    subprocess.run(["openssl", "req", "-x509", "-noenc", *subject, *files], check=True, capture_output=True)

    [server] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    own = {"443": f"127.0.0.1:{port}", "/etc/ssl/rankings": str(folder), "http://127.0.0.1:8080": ui_url}
    server = re.sub("|".join(own), lambda found: own[found[0]], server)
    buffers = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {buffers} {server} }}")
    with subprocess.Popen([NGINX or "nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_for(lambda: is_listening(port) or nginx.poll() is not None, "nginx")
            assert nginx.poll() is None
            yield certificate
        finally:
            nginx.terminate()
