"""The text of saved mail: one `.eml` file, or a mailbox of many."""

import re
from email import message_from_string
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from html import unescape

from parlour.errors import InputError
from parlour.text import plain_newlines
from parlour.tournament.entries.codes import has_code

_HEADERS = ("From", "Date", "Subject")


def mail_text(saved: str) -> str:
    """The headers that matter, and the decoded bodies, each from its own line in the file."""
    lines: list[str] = []
    line = done = 0
    try:
        for source in re.split(r"(?m)^(?=From \S+ .*\n[\w-]+:)", saved):
            for part in message_from_string(source.lstrip()).walk():
                lines += (f"{name}: {_header(part[name])}" for name in _HEADERS if name in part)
                body = "" if part.is_multipart() else _body(part)
                if part.get_content_maintype() == "text" or has_code(body):
                    start = max(done, saved.find(str(part.get_payload())[:200], done))
                    line, done = line + saved.count("\n", done, start), start
                    lines += [""] * (line - len(lines)) + body.split("\n")
    except (LookupError, MessageError, RecursionError, ValueError) as error:
        raise InputError(f"this mail cannot be read ({error}); paste its text instead") from None
    return "\n".join(lines)


def _header(value: str) -> str:
    return " ".join(str(make_header(decode_header(value))).split())


def _body(part: Message) -> str:
    text = str(part.get_payload())
    if str(part["Content-Transfer-Encoding"]).lower() in ("base64", "quoted-printable"):
        data = part.get_payload(decode=True)
        if isinstance(data, bytes):
            text = plain_newlines(data.decode(part.get_content_charset("utf-8"), "replace"))
    if part.get_content_subtype() != "html":
        return text
    text = re.sub(
        r"""(?is)<style.*?(?:</style>|$)|<a\s[^<>]*?href=["']([^"']*+)[^<>]*+>""", r" \1 ", text
    )
    return unescape(re.sub(r"<[^<>]*+>", "", re.sub(r"(?i)<(?=br|/p|/div|/tr)", "\n<", text)))
