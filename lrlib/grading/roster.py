"""Joins the uploads to the class list, and works out who was late."""

import hashlib
import math
import re
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from dateutil import parser

from lrlib.data import read_table
from lrlib.grading.errors import GradingError
from lrlib.grading.uploads import File, Upload

# Headings, as _plain writes them. The first that is present is used.
_COLUMNS = {
    "name": ("student", "fullname", "name", "studentname"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "login": ("sisloginid", "username", "login", "loginid"),
    "email": ("emailaddress", "email"),
    "number": ("sisuserid", "studentid", "idnumber", "studentnumber"),
    "id": ("id",),
    "identifier": ("identifier",),
    "section": ("section",),
    "submitted": ("submitted", "submittedat", "lastmodifiedsubmission"),
    "due": ("due", "duedate"),
    "days": ("days", "extension"),
}
_IDENTITY = ("name", "login", "email", "number", "id", "identifier")


@dataclass
class Student:
    """`key` names their files. `known` is what the roster and the LMS say of them."""

    key: str
    name: str
    known: dict[str, str] = field(default_factory=dict)
    files: list[File] = field(default_factory=list)
    lms: str = ""
    marked_late: bool = False
    doubts: list[str] = field(default_factory=list)
    due: datetime | None = None
    submitted: datetime | None = None


def moment(text: str, place: str) -> datetime:
    """A date and time; a date alone means its end. With no zone, this machine's."""
    if re.match(r"\d{1,2}[/.-]\d{1,2}\b", text.strip()) or not re.search(
        r"\d{4}", text
    ):
        raise GradingError(f"{place}: write {text!r} in the form 2027-03-01 17:00.")
    try:
        found = parser.parse(text, default=datetime(2000, 1, 1))
    except (ValueError, OverflowError):
        raise GradingError(f"{place}: {text!r} is not like 2027-03-01 17:00.") from None
    if not re.search(r"\d:\d|\d ?[ap]m", text, re.IGNORECASE):
        found = found.replace(hour=23, minute=59)
    # Work that is handed in during the last minute is on time.
    return found.replace(second=0, microsecond=0).astimezone()


def enrol(uploads: list[Upload], roster: Path | None, assignment: str) -> list[Student]:
    """One student for each line of the roster, and for each upload that is on none."""
    listed = [Student("", row["name"], row) for row in _read(roster)] if roster else []
    index, strangers = _index(listed), []
    for upload in sorted(uploads, key=lambda upload: (upload.name, upload.id)):
        ids = {"canvas": {"id": upload.id}, "moodle": {"identifier": upload.id}}
        own = ids.get(upload.lms, {})
        short = re.sub(re.escape(assignment), "", upload.name, flags=re.IGNORECASE)
        tried = [f"{k}:{v}" for k, v in own.items()] + [
            _plain(upload.name),
            _plain(short),
        ]
        found = next((index[name] for name in tried if name in index), [])
        # A namesake with another id is someone else.
        found = [
            s for s in found if all(s.known.get(k, v) == v for k, v in own.items())
        ]
        student = found[0] if len(found) == 1 else Student("", upload.name)
        if len(found) != 1:
            strangers.append(student)
            where = "matches several lines of" if found else "is not on"
            student.doubts += [f"{where} the roster"] if roster else []
        student.key = student.key or _key(
            "_".join(filter(None, [upload.name, upload.id]))
        )
        student.known |= own
        student.files += upload.files
        student.lms, student.marked_late = upload.lms, upload.late
    students = listed + strangers
    for student in students:
        student.key = student.key or _key(f"absent {student.known}")
    return sorted(students, key=lambda student: (student.name.casefold(), student.key))


def set_deadlines(
    students: list[Student], due: datetime, extensions: Path | None
) -> None:
    for student in students:
        student.due = due
        if (text := student.known.get("submitted", "-")) != "-":
            student.submitted = moment(text, f"The roster, {student.name}")
    index = _index(students)
    for row in _read(extensions) if extensions else []:
        place = f"{extensions}, {row['name']}"
        if len(found := index.get(_plain(row["name"]), [])) != 1:
            count = "several students have" if found else "no student has"
            raise GradingError(f"{place}: {count} this name or id. Check the spelling.")
        if "due" in row:
            found[0].due = moment(row["due"], place)
        elif re.fullmatch(r"\d{1,3}([.,]\d+)?", row.get("days", "")):
            found[0].due = due + timedelta(days=float(row["days"].replace(",", ".")))
        else:
            raise GradingError(
                f"{place}: give a date under `due` or a number of `days`."
            )


def days_late(student: Student, file: File) -> tuple[int, str]:
    """Days begun since the deadline, and a doubt about them, if there is one."""
    if student.due is None:
        return 0, ""
    handed_in = student.submitted
    if handed_in is None and student.lms:  # its files are dated by the download
        unknown = student.lms == "moodle" or student.marked_late
        return 0, "may be late, but no roster says when it came" if unknown else ""
    handed_in = handed_in or datetime.fromtimestamp(file.time // 60 * 60).astimezone()
    days = max(math.ceil((handed_in - student.due) / timedelta(days=1)), 0)
    if days and student.submitted is None:
        return days, "is late by its file's date, which copying can change"
    return days, ""


def _read(path: Path) -> list[dict[str, str]]:
    try:
        # Once for the headings, and again to keep an id such as 007 as it is written.
        headings = [str(c) for c in read_table(path).columns]
        table = read_table(path, text=headings).fillna("")
    except ValueError as error:
        raise GradingError(str(error)) from None
    plain = {_plain(heading): heading for heading in headings}
    columns = {
        role: plain[name]
        for role, names in _COLUMNS.items()
        for name in reversed(names)
        if name in plain
    }
    if not set(columns) & {*_IDENTITY, "last"}:
        raise GradingError(
            f"{path} has no column headed student, name, username, email or id. Its "
            f"headings are {', '.join(headings[:8])}."
        )
    rows = []
    for _, line in table.iterrows():
        row = {role: str(line[c]).strip() for role, c in columns.items()}
        row = {role: value for role, value in row.items() if value}
        if "identifier" in row:  # Moodle's "Participant 123", in any language
            row["identifier"] = re.sub(r"^\D+", "", row["identifier"])
        full = f"{row.get('first', '')} {row.get('last', '')}".strip()
        names = [row.get("name"), full, *map(row.get, _IDENTITY)]
        row["name"] = next(filter(None, names), "")
        if row["name"] not in ("", "Points Possible") and row not in rows:
            rows.append(row)
    return rows


def _index(students: list[Student]) -> dict[str, list[Student]]:
    index: dict[str, list[Student]] = {}
    for student in students:
        known = student.known
        names = {student.name, *(known.get(role, "") for role in _IDENTITY)}
        names |= {name.partition("@")[0] for name in names}
        for cut in (student.name.partition(","), student.name.rpartition(" ")):
            names.add(cut[2] + cut[0])
        ids = {
            f"{role}:{known[role]}" for role in ("id", "identifier") if role in known
        }
        for name in {*map(_plain, names), *ids} - {""}:
            index.setdefault(name, []).append(student)
    return index


def _plain(text: str) -> str:
    """Without case, accents or punctuation, which an LMS's file names lose."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _key(name: str) -> str:
    """Safe in a path or a page, and distinct even where file names ignore case."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name):
        return name
    digest = hashlib.sha256(name.encode()).hexdigest()[:8]
    return "-".join([*re.findall(r"\w+", name[:40]), digest])
