"""Parse a page's bytes."""

import warnings
from contextlib import suppress

from bs4 import BeautifulSoup, UnicodeDammit, UnusualUsageWarning
from bs4.dammit import EncodingDetector

# Browsers read these labels as the wider encodings that pages with such a label really use.
AS_BROWSERS_READ = {"iso-8859-1": "windows-1252", "iso-8859-9": "windows-1254", "gb2312": "gb18030"}


def decoded(content: bytes) -> str:
    """Return a page's text. Valid UTF-8 is taken as that, since saving a page may convert it."""
    declared = EncodingDetector.find_declared_encoding(content, is_html=True) or ""
    if declared in ("utf-8", "utf8"):
        # For one stray byte, the library would guess another encoding and garble every name.
        return content.decode("utf-8-sig", errors="replace")
    wider = [AS_BROWSERS_READ[declared]] if declared in AS_BROWSERS_READ else []
    reading = UnicodeDammit(content, is_html=True, user_encodings=["utf-8", *wider])
    return reading.unicode_markup or ""


def parse(text: str) -> BeautifulSoup:
    """Parse a page, with the names that Cloudflare took for mail addresses put back."""
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        # Without `huge_tree`, whatever lies over 256 elements deep may be silently dropped.
        soup = BeautifulSoup(text, "lxml", huge_tree=True)
    if "data-cfemail" in text:
        for tag in soup.select("[data-cfemail]"):
            with suppress(ValueError):
                key, *masked = bytes.fromhex(str(tag["data-cfemail"]))
                tag.string = bytes(byte ^ key for byte in masked).decode()
    return soup
