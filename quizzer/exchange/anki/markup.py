"""Anki's HTML as Markdown."""

import re
from html.parser import HTMLParser
from urllib.parse import quote, unquote

# Markup is held back as private characters, so that the text around it can be escaped.
_HELD = re.compile("\ue000(\\d+)\ue001")
_MATHS = re.compile(
    r"\\\((?P<a>.+?)\\\)|\[\$\](?P<b>.+?)\[/\$\]"
    r"|\\\[(?P<c>.+?)\\\]|\[\$\$\](?P<d>.+?)\[/\$\$\]|\[latex\](?P<prose>.+?)\[/latex\]"
    r"|(?P<dollars>\$\$.+?\$\$|\$(?!\s)[^$\n]+?(?<!\s)\$(?!\d))",
    re.DOTALL | re.IGNORECASE,
)
_SOUND = re.compile(r"\[sound:([^\]]+)\]")
_LIKE_MARKDOWN = re.compile(
    r"(?m)\\(?=[!-/:-@\[-`{-~]|$)|`|&(?=#?\w+;)|~(?=~)|(?<=\])[(:]|^[>=]|^[-+*](?= )"
)
_EMPHASIS = {"*": re.compile(r"\*"), "_": re.compile(r"(?<![^\W_])_|_(?![^\W_])")}
_NEEDS_NO_WORK = re.compile(r"\w[\w ,.?!;'\"()/+=%^-]*")
_STYLES = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~"}
_SCRIPTS = {"sup": "^", "sub": "_"}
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
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_UNSEEN = {"script", "style", "svg", "head"}


def markdown(html: str) -> str:
    if "_" not in html and _NEEDS_NO_WORK.fullmatch(html):
        return html.strip()
    flat = _Flattener(html)
    pieces, position = [], 0
    for maths in _MATHS.finditer(flat.text):
        pieces += [_escaped(flat.text[position : maths.start()]), _formula(maths)]
        position = maths.end()
    text = "".join([*pieces, _escaped(flat.text[position:])])
    text = re.sub(r"\n{3,}", "\n\n", re.sub(r" *\n *", "\n", text))
    return _HELD.sub(lambda held: flat.held[int(held[1])], text).strip()


def plain_text(html: str) -> str:
    return " ".join(_HELD.sub("", _Flattener(html).text).split())


def _escaped(text: str) -> str:
    text = _LIKE_MARKDOWN.sub(r"\\\g<0>", re.sub(" {2,}", " ", text))
    for pattern in _EMPHASIS.values():
        if len(pattern.findall(text)) > 1:
            text = re.sub(rf"(?<!\\)(?:{pattern.pattern})", r"\\\g<0>", text)
    return text


def _formula(found: re.Match[str]) -> str:
    source = " ".join(_HELD.sub("", found[found.lastgroup or 0]).split())
    if found["dollars"] or not source:
        return source
    if found["prose"]:  # a piece of a LaTeX document, with its own dollars or none
        return source if re.search(r"\$|\\[(\[]", source) else f"$${source}$$"
    if found["c"] or found["d"]:
        return f"$${source}$$"
    # Dollars would be taken for money beside a digit or another dollar.
    is_risky = "$" in found.string.replace("[$]", "").replace("[/$]", "")
    is_risky |= re.match(r"\d|\\\(", found.string[found.end() :]) is not None
    return rf"\({source}\)" if is_risky else f"${source}$"


class _Flattener(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.text = ""
        self.held: list[str] = []
        self._open: list[tuple[str, int, str]] = []  # tag, where its text starts, its link
        self._numbers: list[int | None] = []  # of the lists open
        self.feed(re.sub("[\ue000\ue001]", "", html))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "br":
            self.text += "\n"
        elif tag in ("img", "audio", "video", "source") and given.get("src"):
            self._media(given["src"], given.get("alt", ""), is_image=tag == "img")
        elif tag == "li":
            self._item()
        elif tag in ("td", "th") and self.text and not self.text.endswith("\n"):
            self.text += " | "
        elif tag in _BLOCKS or tag == "pre":
            self._end_line()
            if tag in ("ul", "ol"):
                self._numbers.append(0 if tag == "ol" else None)
        if tag in _STYLES or tag in _SCRIPTS or tag in _UNSEEN or tag in ("a", "code", "pre"):
            self._open.append((tag, len(self.text), given.get("href", "")))

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line()
        if tag in ("ul", "ol"):
            self._numbers = self._numbers[:-1]
            self.text += "\n" * (not self._numbers)
        if any(name == tag for name, _, _ in self._open):
            while (opened := self._open.pop())[0] != tag:
                pass
            _, start, link = opened
            self.text = self.text[:start] + self._wrapped(tag, self.text[start:], link)

    def handle_data(self, data: str) -> None:
        data = re.sub("[\ue000\ue001]", "", data.replace("\xa0", " "))
        if not self._inside("pre"):
            data = re.sub(r"\s+", " ", data)
            data = data.lstrip() if self.text.endswith("\n") else data
        for place, piece in enumerate(_SOUND.split(data)):
            if place % 2:
                self._media(quote(piece), "", is_image=False)
            else:
                self.text += piece

    def _wrapped(self, tag: str, inside: str, link: str) -> str:
        core = inside.strip()
        if tag in _UNSEEN:
            return ""
        if not core or self._inside("pre") or self._inside(tag):
            return inside
        if tag == "pre" or (tag == "code" and "\n" in core):
            code = _HELD.sub("", inside).strip("\n")
            return "\n" + self._hold(f"{_ticks(code, 3)}\n{code}\n{_ticks(code, 3)}") + "\n"
        if tag == "code":
            code = _HELD.sub("", core)
            pad = " " * ("`" in code)
            return inside.replace(
                core, self._hold(f"{_ticks(code, 1)}{pad}{code}{pad}{_ticks(code, 1)}")
            )
        if tag in _SCRIPTS:
            return self._hold(_SCRIPTS[tag]) + (core if len(core) == 1 else f"({core})")
        if tag == "a":
            return f"{inside} ({link})" if "://" in link and link != core else inside
        # Markdown's emphasis holds only within a line, and with a letter at each end.
        if (
            "\n" in core
            or not (core[0].isalnum() and core[-1].isalnum())
            or "{{" in core
            or "}}" in core
        ):
            return inside
        return inside.replace(core, self._hold(_STYLES[tag]) + core + self._hold(_STYLES[tag]))

    def _media(self, source: str, alt: str, *, is_image: bool) -> None:
        if source.startswith("data:"):
            self.text += self._hold("(an embedded image)")
            return
        name = unquote(source)
        target = quote(source, "/:?=&%#") if "://" in source else f"media/{quote(name)}"
        label = re.sub(r"[\[\]\\\n$`]", " ", alt if is_image else f"sound: {name}")
        self.text += self._hold(f"{'!' * is_image}[{label}]({target})")

    def _item(self) -> None:
        self._end_line()
        number = self._numbers[-1] if self._numbers else None
        if number is not None:
            self._numbers[-1] = number + 1
        bullet = "- " if number is None else f"{number + 1}. "
        self.text += self._hold("   " * max(0, len(self._numbers) - 1) + bullet)

    def _hold(self, markup: str) -> str:
        self.held.append(markup)
        return f"\ue000{len(self.held) - 1}\ue001"

    def _end_line(self) -> None:
        self.text += "\n" * (not self.text.rstrip(" ").endswith("\n"))

    def _inside(self, tag: str) -> bool:
        return any(name == tag for name, _, _ in self._open)


def _ticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
