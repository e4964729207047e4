"""Reads files and archives within limits, so that no input can fill the memory."""

import gzip
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ranking_core.errors import InputError

MIB = 2**20
MAX_FILE_BYTES = 256 * MIB
MAX_MEMBER_BYTES = 16 * MIB
MAX_ARCHIVE_BYTES = 8192 * MIB
MAX_MEMBERS = 50_000


def read_start(path: Path, size: int) -> bytes:
    """At most the first `size` bytes of a file, unpacked if it is gzipped."""
    try:
        with path.open("rb") as file:
            return (gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file).read(size)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"it is cut short or damaged ({error}); copy or download it again") from None
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None


def read_whole(path: Path, limit: int) -> bytes:
    if path.stat().st_size > limit or len(content := read_start(path, limit + 1)) > limit:
        raise InputError(f"it holds more than the limit of {limit // MIB} MiB; split it")
    return content


def json_members(archive: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and content of each JSON file in a zip, one at a time."""
    # Opening a zip builds its whole directory, so count the entries' signatures first.
    if archive.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise InputError(f"the archive holds more than the limit of {MAX_MEMBERS:,} files")
    try:
        with ZipFile(BytesIO(archive)) as opened:
            members = [member for member in opened.infolist() if is_json(PurePosixPath(member.filename).name)]
            _check(members)
            for member in members:
                with opened.open(member) as file:
                    yield PurePosixPath(member.filename).name, file.read(MAX_MEMBER_BYTES)
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
        raise InputError(f"the archive is cut short, damaged or not a zip ({error})") from None


def is_json(name: str) -> bool:
    """macOS puts a hidden `._NAME.json` beside each file that it copies or zips."""
    return name.lower().endswith((".json", ".json.gz")) and not name.startswith(".")


def _check(members: list[ZipInfo]) -> None:
    if sum(member.file_size for member in members) > MAX_ARCHIVE_BYTES:
        raise InputError(f"the archive unpacks to more than the limit of {MAX_ARCHIVE_BYTES // MIB} MiB")
    for member in members:
        if member.file_size > MAX_MEMBER_BYTES:
            raise InputError(f"{member.filename} holds more than the limit of {MAX_MEMBER_BYTES // MIB} MiB")
        # Python unpacks the other methods without a bound.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
            raise InputError(f"{member.filename} is encrypted or not packed with Deflate; unpack the archive")
