"""Reads files and archives within limits, so that no input can fill the memory."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ranking_core.errors import InputError

MIB = 2**20
MAX_FILE_BYTES = 256 * MIB
MAX_MEMBER_BYTES = 16 * MIB
MAX_WORKBOOK_BYTES = 64 * MIB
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
    check_size(path.stat().st_size, limit)
    check_size(len(content := read_start(path, limit + 1)), limit)
    return content


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"it holds more than the limit of {limit // MIB} MiB; split it")


def json_members(archive: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and content of each JSON file in a zip, one at a time."""
    with _opened(archive) as opened:
        members = [member for member in opened.infolist() if is_json(PurePosixPath(member.filename).name)]
        _check(members, MAX_ARCHIVE_BYTES, MAX_MEMBER_BYTES)
        for member in members:
            with opened.open(member) as file:
                yield PurePosixPath(member.filename).name, file.read(MAX_MEMBER_BYTES)


def unpacked_workbook(archive: bytes) -> BytesIO | None:
    """The same zip without compression, so that a reader can trust its sizes. None if it is no workbook."""
    with _opened(archive) as opened, ZipFile(unpacked := BytesIO(), "w") as stored:
        if "xl/workbook.xml" not in opened.namelist():
            return None
        members = {member.filename: member for member in opened.infolist()}
        _check(list(members.values()), MAX_WORKBOOK_BYTES, MAX_WORKBOOK_BYTES)
        for name, member in members.items():
            with opened.open(member) as file:
                stored.writestr(name, file.read(member.file_size))
    return unpacked


def is_json(name: str) -> bool:
    """macOS puts a hidden `._NAME.json` beside each file that it copies or zips."""
    return name.lower().endswith((".json", ".json.gz")) and not name.startswith(".")


@contextmanager
def _opened(archive: bytes) -> Iterator[ZipFile]:
    # Opening a zip builds its whole directory, so count the entries' signatures first.
    if archive.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise InputError(f"the archive holds more than the limit of {MAX_MEMBERS:,} files")
    try:
        with ZipFile(BytesIO(archive)) as opened:
            yield opened
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
        raise InputError(f"the archive is cut short, damaged or not a zip ({error})") from None


def _check(members: list[ZipInfo], limit: int, member_limit: int) -> None:
    if sum(member.file_size for member in members) > limit:
        raise InputError(f"the archive unpacks to more than the limit of {limit // MIB} MiB")
    for member in members:
        if member.file_size > member_limit:
            raise InputError(f"{member.filename} holds more than the limit of {member_limit // MIB} MiB")
        # Python unpacks the other methods without a bound.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
            raise InputError(f"{member.filename} is encrypted or not packed with Deflate; unpack the archive")
