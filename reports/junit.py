"""Results as JUnit XML: a suite for each submission, and a case for each check."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from reports.model import ClassResult

_ELEMENTS = {"failed": "failure", "partial": "failure", "error": "error", "skipped": "skipped"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(results: ClassResult) -> str:
    root = Element("testsuites", name=results.lab)
    for submission in results.submissions:
        counts = Counter(_ELEMENTS.get(check.status) for check in submission.checks)
        totals = {"failures": counts["failure"], "errors": counts["error"], "skipped": counts["skipped"]}
        suite = SubElement(root, "testsuite", name=submission.id, tests=str(counts.total()))
        suite.attrib |= {name: str(count) for name, count in totals.items()}
        for check in submission.checks:
            case = SubElement(suite, "testcase", name=check.id, classname=f"{results.lab}.{submission.id}")
            if check.status in _ELEMENTS:
                points = f"{check.title}: {check.points:g} / {check.max_points:g}"
                SubElement(case, _ELEMENTS[check.status], message=points).text = check.message
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_XML.sub("\ufffd", tostring(root, "unicode")) + "\n"
