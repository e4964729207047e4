"""Builds the Dockerfile with no Docker engine and no registry, on a stand-in for its base image."""

import re
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
PYTHONS_PACKAGES = "ca-certificates,netbase,tzdata,libffi8,libreadline8t64,libsqlite3-0"


def succeed(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout.strip()


class Image:
    """All that buildah stores is in `folder`. `container` is one working copy of the image."""

    def __init__(self, folder):
        self.folder = folder
        storage = [f"--root={folder / 'storage'}", f"--runroot={folder / 'run'}", "--storage-driver=vfs"]
        self.buildah = ["buildah", *storage]

    def build(self):
        [base] = set(re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE))
        self._make_base(base)
        bundle = f"--volume={ssl.get_default_verify_paths().cafile or CERTIFICATES}:{CERTIFICATES}:ro"
        options = ["--isolation=chroot", "--pull-never", "--format=docker", bundle, "--tag=rankings"]
        succeed(*self.buildah, "build", *options, ROOT)
        self.container = succeed(*self.buildah, "from", "--pull-never", "rankings")
        # buildah would mount a volume of its own over the one that it is given.
        succeed(*self.buildah, "config", "--volume=-", self.container)
        self.root = Path(succeed(*self.buildah, "mount", self.container))

    def _make_base(self, name):
        """The Debian release that the tag names, with a copy of this Python in /usr/local."""
        version, release = re.fullmatch(r"python:([\d.]+)-slim-(\w+)", name).groups()
        assert sys.version.startswith(f"{version}.")
        assert sys.base_prefix != "/usr", "The system's own Python cannot be copied. Use uv's or conda's."
        container = succeed(*self.buildah, "from", "scratch")
        root = Path(succeed(*self.buildah, "mount", container))
        succeed("debootstrap", "--variant=minbase", f"--include={PYTHONS_PACKAGES}", release, root)
        shutil.rmtree(root / "var/cache/apt")
        for folder in ("bin", "lib"):
            left_out = shutil.ignore_patterns("site-packages", "test", "__pycache__", "*.a")
            source, target = Path(sys.base_prefix, folder), root / "usr/local" / folder
            shutil.copytree(source, target, symlinks=True, ignore=left_out, dirs_exist_ok=True)
        succeed("chroot", root, f"/usr/local/bin/python{version}", "-m", "ensurepip", "--default-pip")
        variables = [f"--env={variable}={CERTIFICATES}" for variable in ("SSL_CERT_FILE", "PIP_CERT")]
        path = "--env=PATH=/usr/local/bin:/usr/local/sbin:/usr/sbin:/usr/bin"
        succeed(*self.buildah, "config", path, *variables, container)
        succeed(*self.buildah, "commit", "--rm", container, f"docker.io/library/{name}")
