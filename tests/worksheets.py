"""Moodle's grading worksheet, in several site languages and layouts. Everyone in it is made up."""

import csv
import io
from dataclasses import dataclass
from itertools import product


@dataclass
class Language:
    headings: str  # id, name, email, status, three dates, group, marker, grade, maximum, workflow, changeable, …
    participant: str
    states: str  # none, draft, submitted
    extension: str
    date: str
    maximum: str = "100,00"


LANGUAGES = {
    "en": Language(
        "Identifier|Full name|Email address|Status|Allow submissions from|Due date|Cut-off date|Group|Marker|Grade|"
        "Maximum Grade|Marking workflow state|Grade can be changed|Last modified (submission)|Online text|"
        "Last modified (grade)|Feedback comments",
        "Participant ",
        "No submission|Draft (not submitted)|Submitted for grading",
        "Extension granted until: {}",
        "Friday, {day} March 2026, {hour}:59 PM",
        "100.00",
    ),
    "de": Language(
        "ID|Vollständiger Name|E-Mail-Adresse|Status|Abgabebeginn|Fälligkeitsdatum|Letzte Abgabe|Gruppe|Bewerter/in|"
        "Bewertung|Bestwertung|Ablauf|Änderbar|Geändert (Abgabe)|Texteingabe|Geändert (Bewertung)|Kommentar",
        "Teilnehmer/in",
        "Keine Abgabe|Entwurf (nicht abgegeben)|Zur Bewertung abgegeben",
        "Verlängert bis: {}",
        "Freitag, {day}. März 2026, {hour24}:59",
    ),
    "fr": Language(
        "Identifiant|Nom complet|Courriel|Statut|Ouverture|Date limite|Fermeture|Groupe|Évaluateur|Note|Note maximale|"
        "Flux|Modifiable|Modifié (travail)|Texte|Modifié (note)|Commentaires",
        "Participant",
        "Pas de travail remis|Brouillon (non remis)|Remis pour évaluation",
        "Délai prolongé jusqu'au {}",
        "vendredi {day} mars 2026, {hour24}:59",
    ),
    "fi": Language(
        "Tunniste|Koko nimi|Sähköposti|Tila|Alkaa|Määräaika|Päättyy|Ryhmä|Arvioija|Arvosana|Enimmäispisteet|Vaihe|"
        "Muutettavissa|Muokattu (palautus)|Teksti|Muokattu (arvosana)|Palaute",
        "Osallistuja",
        "Ei palautusta|Luonnos (ei palautettu)|Palautettu",
        "Lisäaikaa: {}",
        "perjantai, {day}. maaliskuuta 2026, {hour24}.59",
    ),
    "zh": Language(
        "識別碼|全名|電郵|狀態|開始|期限|截止|群組|評分者|成績|最高成績|流程|可更改|修改(作業)|文字|修改(成績)|評語",
        "參與者",
        "尚未繳交|草稿（尚未繳交）|已經繳交",
        "延長到：{}",
        "2026年 03月 {day}日(五) {hour24}:59",
        "100.00",
    ),
    # None of its headings is in any list of ours.
    "cy": Language(
        "Dynodwr|Enw llawn|Ebost|Statws|Agor|Erbyn|Cau|Grŵp|Marciwr|Gradd|Uchafswm|Llif|Newidiadwy|Newid (gwaith)|"
        "Testun|Newid (gradd)|Sylwadau",
        "Cyfranogwr",
        "Dim byd|Drafft (heb ei gyflwyno)|Wedi cyflwyno",
        "Estyniad tan {}",
        "2026-03-{day} {hour24}:59",
        "100.000",
    ),
}
_OPTIONAL = {"names": (1, 2), "dates": (4, 5, 6), "team": (7,), "workflow": (8, 11), "text": (14,)}
LAYOUTS = [{name for name, on in zip(_OPTIONAL, ons, strict=True) if on} for ons in product((1, 0), repeat=5)]


def worksheet(language, layout=frozenset({"names"}), separator=",", maximum=None):
    """The deadline is 13 March. Ann is on time, Bo has until the 20th, Cy has a draft and Di has nothing."""
    words = LANGUAGES[language]
    none, draft, submitted = words.states.split("|")

    def date(day, hour=11):
        return words.date.format(day=day, hour=hour, hour24=hour + 12)

    rows = [words.headings.split("|")]
    for number, name, status, time in (
        (11, "Ann Ash", submitted, date(13, 8)),
        (12, "Bo Birch", f"{submitted} - {words.extension.format(date(20))}", date(20, 8)),
        (13, "Cy Cedar", draft, date(13, 8)),
        (14, "Di Dogwood", none, "-"),
    ):
        who = [f"{words.participant}{number}", name, f"{name[:2].lower()}@example.edu", status]
        grading = [f"Team {name[0]}", "Kim Kay", "", maximum or words.maximum, "Open", "Yes"]
        rows.append([*who, "", date(13), "", *grading, time, "=1+1", "-", "- Label the axes"])
    absent = {index for name, indexes in _OPTIONAL.items() if name not in layout for index in indexes}
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([c for i, c in enumerate(row) if i not in absent] for row in rows)
    return "\ufeff" + stream.getvalue()
