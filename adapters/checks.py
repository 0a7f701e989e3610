"""Gather what the steps of a forum's `check` find."""

import re
from collections.abc import Iterable

from adapters.channel import ChannelError, Finding, Refused, Severity

OK, WARNING, ERROR = Severity.OK, Severity.WARNING, Severity.ERROR


def findings_of(*steps: Iterable[Finding]) -> list[Finding]:
    """A refusal ends its own step. Any other failure ends all, since they would say the same."""
    findings: list[Finding] = []
    for step in steps:
        try:
            for finding in step:
                findings.append(finding)
        except ChannelError as error:
            text = re.sub(r"^(?!https?:).", lambda start: start[0].upper(), str(error))
            findings.append(Finding(ERROR, text))
            if not isinstance(error, Refused):
                break
    return findings
