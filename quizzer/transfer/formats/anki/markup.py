"""Converts Anki's HTML to Markdown."""

import re
from html.parser import HTMLParser
from urllib.parse import quote, unquote

from quizzer.typeset.symbols import SUBSCRIPTS, SUPERSCRIPTS

# Markup is held back as private characters, so that the text around it can be escaped.
_HELD = re.compile("\ue000(\\d+)\ue001")
_ROW, _CELL = "\ue002", "\ue003"
_PRIVATE = re.compile("[\ue000-\ue003]")
_MATHS = re.compile(
    r"\\\((?P<a>.+?)\\\)|\[\$\](?P<b>.+?)\[/\$\]"
    r"|\\\[(?P<c>.+?)\\\]|\[\$\$\](?P<d>.+?)\[/\$\$\]|\[latex\](?P<prose>.+?)\[/latex\]"
    r"|(?P<dollars>\$\$.+?\$\$|\$(?!\s)[^$\n]+?(?<!\s)\$(?!\d))",
    re.DOTALL | re.IGNORECASE,
)
_BAR = re.compile(rf"{_MATHS.pattern}|\|", _MATHS.flags)
_SOUND = re.compile(r"\[sound:([^\]]+)\]")
_LIKE_MARKDOWN = re.compile(
    r"(?m)\\(?=[!-/:-@\[-`{-~]|$)|`|&(?=#?\w+;)|~(?=~)|(?<=\])[(:]|^[>=]|^[-+*](?= )|^#(?=#* )"
)
_EMPHASIS = {"*": re.compile(r"\*"), "_": re.compile(r"(?<![^\W_])_|_(?![^\W_])")}
_NEEDS_NO_WORK = re.compile(r"\w[\w ,.?!;'\"()/+=%^-]*")
_STYLES = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~"}
_SCRIPTS = {"sup": ("^", SUPERSCRIPTS), "sub": ("_", SUBSCRIPTS)}
# This matches a < that opens no tag, as in a<b, which a generated deck may leave unescaped.
_NOT_A_TAG = re.compile(
    r"<(?!\?|!--|!\[(?:end)?if[ \]]|!(?i:doctype)"
    r"|/?[a-zA-Z][\w:-]*\s*(?:/?>|\s(?:[\w-]+\s+)*[\w:-]+\s*=|\s(?:hidden|controls|open)))"
)
_INDENT = re.compile("\xa0[\xa0 ]+(?=\\S)")
_ENDS_IN_A_LETTER = re.compile(rf"[^\W_](?:{_HELD.pattern})*\Z")
_WORDS = re.compile(r"(?<![\\\w{])[A-Za-z]{2,} [A-Za-z]{2,}")
_BLOCKS = {
    "div",
    "p",
    "hr",
    "tr",
    "table",
    "ul",
    "ol",
    "blockquote",
    "center",
    "section",
    "details",
}
_BLOCKS |= {"dt", "dd", "summary", *(f"h{level}" for level in range(1, 7))}
_INVISIBLE_TAGS = {"script", "style", "svg", "head"}
_ENCLOSING = {*_STYLES, *_SCRIPTS, *_INVISIBLE_TAGS, "a", "code", "pre", "table"}


def markdown(html: str) -> str:
    if "_" not in html and _NEEDS_NO_WORK.fullmatch(html):
        return html.strip()
    flat = _Flattener(html)
    pieces, position = [], 0
    for maths in _MATHS.finditer(flat.text):
        pieces += [_escape(flat.text[position : maths.start()]), _formula(maths)]
        position = maths.end()
    text = "".join([*pieces, _escape(flat.text[position:])])
    text = re.sub(r"\n{3,}", "\n\n", re.sub(r" *\n *", "\n", text))
    return _PRIVATE.sub(" ", _HELD.sub(lambda held: flat.held[int(held[1])], text)).strip()


def plain_text(html: str) -> str:
    return " ".join(_PRIVATE.sub(" ", _HELD.sub("", _Flattener(html).text)).split())


def _escape(text: str) -> str:
    text = _LIKE_MARKDOWN.sub(r"\\\g<0>", re.sub(" {2,}", " ", text))
    for pattern in _EMPHASIS.values():
        if len(pattern.findall(text)) > 1:
            text = re.sub(rf"(?<!\\)(?:{pattern.pattern})", r"\\\g<0>", text)
    return text


def _formula(found: re.Match[str]) -> str:
    source = " ".join(_HELD.sub("", found[found.lastgroup or 0]).split())
    if source.endswith("\\") and not source.endswith("\\\\"):
        source += ","  # The backslash began a LaTeX space, which the split above removed.
    if found["dollars"] or not source:
        return source
    if found["prose"]:  # a piece of a LaTeX document, with its own dollars or none
        is_prose = _WORDS.search(source) and not re.search(r"\\(begin|text)\{", source)
        return source if is_prose or re.search(r"\$|\\[(\[]", source) else f"$${source}$$"
    if found["c"] or found["d"]:
        return f"$${source}$$"
    # Dollars would be taken for money beside a digit or another dollar.
    is_risky = "$" in found.string.replace("[$]", "").replace("[/$]", "")
    is_risky |= re.match(r"\d|\\\(", found.string[found.end() :]) is not None
    # They also fail beside a space, which a cloze span at either end may leave.
    is_risky |= re.search(r"^\{\{c\d+:: | (::.*)?\}\}$", source) is not None
    return rf"\({source}\)" if is_risky else f"${source}$"


class _Flattener(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.text = ""
        self.held: list[str] = []
        self._open: list[tuple[str, int, str]] = []  # tag, where its text starts, its link
        self._emphasis: tuple[str, ...] = ()  # the latest pair of marks
        self._bullet = ""  # the latest list marker
        self._numbers: list[int | None] = []  # the last number in each open list, if it is numbered
        self.feed(_NOT_A_TAG.sub("&lt;", _PRIVATE.sub("", html)))
        self.close()
        while self._inside("table"):
            self.handle_endtag("table")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "br":
            self.text += "\n"
        elif tag in ("img", "audio", "video", "source") and given.get("src"):
            self._media(given["src"], given.get("alt", ""), is_image=tag == "img")
        elif tag == "li":
            self._item()
        elif tag in ("tr", "td", "th") and self._inside("table"):
            self.text += _ROW if tag == "tr" else _CELL
        elif tag in _BLOCKS or tag == "pre":
            self._end_line()
            if tag in ("ul", "ol"):
                start = given.get("start", "")[:6]
                before = int(start) - 1 if start.isdecimal() else 0
                self._numbers.append(before if tag == "ol" else None)
        if tag in _ENCLOSING:
            self._open.append((tag, len(self.text), given.get("href", "")))

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line()
        if tag in ("ul", "ol"):
            self._numbers = self._numbers[:-1]
            if not self._numbers:
                self.text += "\n"
        if any(name == tag for name, _, _ in self._open):
            while (opened := self._open.pop())[0] != tag:
                pass
            _, start, link = opened
            self.text, inside = self.text[:start], self.text[start:]
            self.text += self._wrap(tag, inside, link)

    def handle_data(self, data: str) -> None:
        data = _PRIVATE.sub("", data)
        if data[:1].isalnum() and self._emphasis and self.text.endswith(self._emphasis[-1]):
            for mark in self._emphasis:  # inside a word, the stars would show
                self.held[int(mark[1:-1])] = ""
        if (indent := _INDENT.match(data)) and self.text.endswith("\n") and not self._open:
            self.text += self._hold("&nbsp;" * len(indent[0]))  # as in code typed without <pre>
            data = data.lstrip()
        data = data.replace("\xa0", " ")
        if not self._inside("pre"):
            data = re.sub(r"\s+", " ", data)
            data = data.lstrip() if self.text.endswith("\n") else data
        for place, piece in enumerate(_SOUND.split(data)):
            if place % 2:
                self._media(quote(piece), "", is_image=False)
            else:
                self.text += piece

    def _wrap(self, tag: str, inside: str, link: str) -> str:
        core = inside.strip()
        if tag in _INVISIBLE_TAGS:
            return ""
        if tag == "table":
            return self._table(inside)
        if not core or self._inside("pre") or self._inside(tag):
            return inside
        if tag == "pre" or (tag == "code" and "\n" in core):
            code = _HELD.sub("", inside).strip("\n")
            return "\n" + self._hold(f"{_ticks(code, 3)}\n{code}\n{_ticks(code, 3)}") + "\n"
        if tag == "code":
            code = _HELD.sub("", core)
            pad = " " if "`" in code else ""
            return inside.replace(
                core, self._hold(f"{_ticks(code, 1)}{pad}{code}{pad}{_ticks(code, 1)}")
            )
        if tag in _SCRIPTS:
            sign, forms = _SCRIPTS[tag]
            small = [forms.get(character, "") for character in core.replace("-", "−")]
            return inside.replace(core, "".join(small) if all(small) else f"{sign}({core})")
        if tag == "a":
            return f"{inside} ({link})" if "://" in link and link != core else inside
        # Markdown's emphasis holds only within a line, and around whole words.
        if (
            re.search(rf"[\n{_ROW}{_CELL}]|\{{\{{|\}}\}}", core)
            or not (core[0].isalnum() and (core[-1].isalnum() or core[-1] in ".:!?"))
            or (inside.startswith(core) and _ENDS_IN_A_LETTER.search(self.text[-40:]))
        ):
            return inside
        self._emphasis = self._hold(_STYLES[tag]), self._hold(_STYLES[tag])
        return inside.replace(core, core.join(self._emphasis))

    def _table(self, inside: str) -> str:
        """A table that only lays out the card, or that has merged cells, becomes plain lines."""
        caption, *lines = inside.split(_ROW)
        rows = [[cell.strip() for cell in line.split(_CELL)[1:]] for line in lines]
        widths = {len(row) for row in rows}
        caption = caption.replace(_CELL, " ").strip()
        if len(rows) < 2 or len(widths) > 1 or max(widths) < 2:
            return "\n".join([caption, *(" | ".join(row) for row in rows)]).strip() + "\n"
        rows = [[self._cell(cell) for cell in row] for row in rows]
        rows.insert(1, ["---"] * max(widths))
        return "\n".join([caption, "", *(f"| {' | '.join(row)} |" for row in rows), "\n"])

    def _cell(self, text: str) -> str:
        """Escapes each bar outside a formula, because it would end the cell."""
        text = " ".join(text.split())
        return _BAR.sub(lambda found: self._hold(r"\|") if found[0] == "|" else found[0], text)

    def _media(self, source: str, alt: str, *, is_image: bool) -> None:
        if source.startswith("data:"):
            self.text += self._hold("(an embedded image)")
            return
        name = unquote(source)
        target = quote(source, "/:?=&%#") if "://" in source else f"media/{quote(name)}"
        label = re.sub(r"[\[\]\\\n$`]", " ", alt if is_image else f"sound: {name}")
        self.text += self._hold(f"![{label}]({target})" if is_image else f"[{label}]({target})")

    def _item(self) -> None:
        self._end_line()
        number = self._numbers[-1] if self._numbers else None
        if number is not None:
            self._numbers[-1] = number + 1
        bullet = "- " if number is None else f"{number + 1}. "
        self._bullet = self._hold("   " * max(0, len(self._numbers) - 1) + bullet)
        self.text += self._bullet

    def _hold(self, markup: str) -> str:
        self.held.append(markup)
        return f"\ue000{len(self.held) - 1}\ue001"

    def _end_line(self) -> None:
        if not self.text.rstrip(" ").endswith(("\n", self._bullet or "\n")):
            self.text += "\n"

    def _inside(self, tag: str) -> bool:
        return any(name == tag for name, _, _ in self._open)


def _ticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
