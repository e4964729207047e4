"""Why a player is absent, from the words of a report."""

import re

from ranking_core.leagues.records import AbsenceReason

_BODY = r"""
abdom\w* achilles acl adductor ankle arm back biceps? calf chest chin collarbone core ear elbow eye face
facial fibula finger foot forearm glute\w* groin hamstring hand head(?!.coach) heel hip jaw knee leg
ligament lisfranc lumbar lung mcl meniscus mouth muscle nasal neck nose oblique patella\w* pectoral pelvi\w*
quad\w* rib shin shoulder spine sternum stomach tailbone tendon thigh throat thumb tibia toe tooth triceps?
wrist
"""
_AILMENTS = r"""
\w+itis appendi\w* blood.clot broken bruise\w* concussion conditioning contusion covid\w* cramp\w* dental
dislocat\w* fever flu fractur\w* headache health heart hernia ill illness infection inflammation injur\w*
laceration medical migraine pain protocol recondition\w* recovery rehab\w* respiratory return.to.competition
sick\w* sore\w* spasm sprain\w* strain\w* surgery tear tightness torn virus
"""
_WORDS: dict[AbsenceReason, str] = {
    "injury": _BODY + _AILMENTS,
    "rest": r"rest rested resting load.management",
    "personal": r"personal not.with.(?:the.)?team family bereavement [mp]aternity pregnan\w* national.team",
    "suspension": r"suspen\w* ineligible",
    "assignment": r"g.?league two.?way assign\w*",
    "trade": r"traded?",
    "coach": r"coach",
}
_NO_INJURY = re.compile(r"\b(?:not|non|no).(?:an.)?injury|back.to.back")
_PATTERN = re.compile(
    "|".join(rf"\b(?P<{reason}>{'|'.join(words.split())})s?\b" for reason, words in _WORDS.items())
)


def reason_of(text: str) -> AbsenceReason | None:
    """The first word that tells decides, so `Rest - knee` is rest. None if no word does."""
    found = _PATTERN.search(_NO_INJURY.sub("", text.lower().replace("_", " ")))
    return next(reason for reason in _WORDS if found[reason]) if found else None
