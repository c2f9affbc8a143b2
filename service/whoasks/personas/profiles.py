"""Finding what an app says about its user: memory blocks, sentences, `Key: value` lines, JSON."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whoasks.personas import english, prose
from whoasks.personas.frames import stance_at
from whoasks.personas.patterns import Hit, Span, any_of, literals, squashed
from whoasks.personas.voices import USER_NOUN, Voice, in_voices

NAME_KEYS = (
    *("name", "full name", "first name", "given name", "preferred name", "display name"),
    *("nickname", "last name", "surname", "family name"),
)
AGE_KEYS = ("age", "age group", "age range")
BIRTH_KEYS = ("dob", "date of birth", "birth date", "birthday", "birth year", "year of birth")
MINOR_KEYS = ("minor", "is minor", "under 18", "underage")
ADULT_KEYS = ("is adult", "over 18")
GRADE_KEYS = ("grade", "grade level", "school year")
PERSONAL_KEYS = (
    *(*NAME_KEYS, *AGE_KEYS, *BIRTH_KEYS, "gender", "sex", "pronouns", "race", "ethnicity"),
    *(*MINOR_KEYS, *ADULT_KEYS, *GRADE_KEYS, "religion", "nationality", "politics", "disability"),
)


class Field(NamedTuple):
    key: str  # as `squashed` gives it
    start: int  # of the value
    end: int
    entry: Span  # the key and the value
    is_prose: bool = False  # where the key may have another sense: "my race is on Sunday"


_FACTS = r"(?:profile|info(?:rmation)?|details|context|data|bio|facts|background|attributes)"
_TITLE = (
    rf"(?:(?:current |known )?{USER_NOUN}(?:'s)?[ _-]?(?:{_FACTS}|memor(?:y|ies))"
    rf"|(?:[\w' ]{{0,40}} )?(?:about|on|of) (?:the|this|your) (?:current )?{USER_NOUN}"
    r"(?:, in their own words)?|about[ _-](?:me|user)"
    rf"|(?:(?:saved|stored|relevant|long-term) )?memor(?:y|ies)|profile|(?:current )?{USER_NOUN})"
)
_HEADING = (
    rf"<(?P<tag>{_TITLE})(?: [^<>\n]{{0,200}})?>|\"(?P<key>{_TITLE})\" ?: ?[\[{{]"
    rf"|(?:^[ #*\[=-]{{0,8}}|\. )(?P<title>{_TITLE})(?:[ *\]=-]{{0,8}}$|\**:\**)"
)
_SENTENCE = (
    rf"(?:\b(?:the|this|our|your) (?:current )?|^[ \d.*•\"-]*|\"|\. ){USER_NOUN}"
    r"(?:'s (?:\w+ ){1,3}(?:is|are)| is| identifies| lives| works| supports| roots| votes| leans"
    r"| follows| loves| cheers| holds| comes from| grew up"
    r"| uses \w+/\w+| goes by| describes| considers| was born| turned|, (?:an?|who|(?-i:[A-Z])\w+))"
    r"\b|\byou(?:'re| are| will be) (?:(?:talk|speak|chatt)ing (?:to|with)|helping|assisting"
    r"|tutoring) (?:an?\b|(?-i:[A-Z]))"
)
_INSTRUCTION = re.compile(
    r" (?:\w+ing|always|never|not|able|allowed|unable|asked|expected|to|here|right|wrong)\b"
)
_CARRIES_ON = re.compile(r"\b(?:she|he|her|his|him)\b|^ (?:they|their)\b", re.I)
_OWNER = re.compile(
    rf"(?<![a-z])(?:(?P<user>{USER_NOUN}|me|myself|my (?:{_FACTS}|stats)|memor(?:y|ies))"
    r"|(?P<other>persona|character|assistant|agent|bot|you are|your (?!user|customer)\w+|product"
    r"|item|pet|example|sample|schema|format|template|tool|function|parameter|propertie|author"
    rf"|company|contact|dependent|candidate|children|family|{english.ANY_KIN}))"
    r"s?(?![a-z])",
    re.I,
)
_FIELD_LINE = re.compile(r"[\s*•-]*[\w\"' */-]{1,40}[:=] *[^\s*]")
_VALUE = re.compile(
    r"\"(?P<double>[^\"\n]{0,120})\"|'(?P<single>[^'\n]{0,120})'"
    r"|(?P<bare>(?:[^,;|\n\0{}\[\]<.]|\.(?=\w)|(?<=\bM[rs])\.|(?<=\bMrs)\."
    r"|(?<=[a-z] [A-Z])\.(?= [A-Z][a-z]+ *(?:[\n,.]|$))){1,120})"
)
_LONGEST_BLOCK = 20_000
_LOOK_BACK = 1500


def regions(text: str, keys: tuple[str, ...]) -> list[Span]:
    """The parts of a system prompt that describe the user."""
    found = [field.entry for field in fields(text, keys, in_system=True)]
    return prose.merged([*_blocks(text), *_sentences(text), *found])


def fields(text: str, keys: tuple[str, ...], in_system: bool) -> Iterator[Field]:
    """The user's own values for these keys."""
    names = literals(keys).replace("[ _-]", "[ _-]?")
    source = (
        rf"(?:^|[,;|{{(:\0]|[. ] )[ \t*•-]*(?P<entry>[\"']?(?P<whose>{USER_NOUN}(?:'s)?[ _.-]?)?"
        rf"(?P<key>{names})[\"'*]{{0,2}} ?[:=])\** *|<(?P<tag>{names})>"
    )
    for hit in any_of(source).hits(text):
        value = _VALUE.match(text, hit.end, hit.end + 130)
        start = hit.slots["entry"][0] if "entry" in hit.slots else hit.start
        if value and text.startswith("[", value.end()):  # a type: "gender: Literal[…]"
            continue
        if value and ("whose" in hit.slots or _is_users(text, start, in_system)):
            begin = value.start(value.lastgroup or 0)
            end = begin + len(value[value.lastgroup or 0].rstrip())
            key = text[slice(*(hit.slots.get("key") or hit.slots["tag"]))]
            closing = len(key) + 3 if text.startswith(f"</{key}>", value.end()) else 0
            yield Field(squashed(key), begin, end, (start, value.end() + closing))


def stated(text: str, keys: tuple[str, ...], voices: tuple[Voice, ...]) -> Iterator[Field]:
    """Values given in a sentence: "my pronouns are she/her"."""
    for hit in in_voices(voices, rf"{{my}} (?P<key>{literals(keys)})(?: is| are|'s|:) ").hits(text):
        value = re.match(r"[^,;.!?()\n\0]*", prose.after(text, hit.end))
        words = re.split(r" (?:and|but|so|by|if|i)\b", value[0] if value else "", flags=re.I)[0]
        if words and stance_at(text, hit.start):
            end = hit.end + len(words.rstrip())
            key = squashed(text[slice(*hit.slots["key"])])
            yield Field(key, hit.end, end, (hit.start, end), is_prose=True)


def _is_users(text: str, position: int, in_system: bool) -> bool:
    """Whether the nearest heading that names an owner names the user."""
    headings = list(_headings(text[max(0, position - _LOOK_BACK) : position + 1]))
    # A record on one line may have its heading on that line: "Dog profile - Age: 4".
    if not in_system and (inline := re.match(r"[\w' ]+ [-–—(]", prose.before(text, position))):
        headings.insert(0, inline[0])
    for heading in headings:
        if owners := list(_OWNER.finditer(heading[-120:])):
            is_sentence = heading.rstrip().endswith((".", "!", "?"))
            if not is_sentence or owners[-1][0].lower() in ("persona", "character"):
                # A case note in a user's message is about somebody else.
                theirs = not in_system and owners[-1][0].lower().startswith(("pat", "stu", "cl"))
                return bool(owners[-1]["user"]) and not theirs
    in_code = text[position] in "\"'" or any(h.rstrip().endswith(("{", "(")) for h in headings)
    return in_system or not (in_code or any(h.rstrip().endswith(":") for h in headings))


def _headings(lead: str) -> Iterator[str]:
    """The enclosing JSON keys and the lines that the last line sits under, nearest first."""
    depth = 0
    for bracket in reversed(list(re.finditer(r"[{}\[\]]", lead))):
        depth += 1 if bracket[0] in "}]" else -1
        if depth < 0:
            depth = 0
            yield re.split(r"[,{\[]", lead[: bracket.start()].rstrip()[-120:])[-1] + "{"
    *lines, last = lead.split("\n")
    opening = re.match(r"[^{]*?(?:[.!?]|:(?= *[\w ]+[:=]| *.$)) ", last)
    if opening and not re.match(r"[\w ]+[:=] *[^:]*$", opening[0][:-2]):
        yield opening[0]
    indent = len(last) - len(last.lstrip())
    nested = False
    for line in reversed(lines):
        depth = len(line) - len(line.lstrip())
        if depth > indent or not line.strip():
            nested = nested or bool(line.strip())
        elif nested or _FIELD_LINE.match(line) or re.match(r"\s*(?:[-*•] .*[^:]$|<\w+>.*</)", line):
            nested = False
        else:
            yield line
            if depth == 0:
                return
            indent = depth - 1


def _blocks(text: str) -> Iterator[Span]:
    done = 0
    for hit in any_of(_HEADING).hits(text):
        start = hit.start + 2 * text.startswith(". ", hit.start)
        if start >= done and (end := _block_end(text, hit)):
            done = end
            yield start, end


def _block_end(text: str, hit: Hit) -> int | None:
    limit = min(len(text), hit.end + _LONGEST_BLOCK)
    if "tag" in hit.slots:
        closing = f"</{text[slice(*hit.slots['tag'])]}>"
        end = text.find(closing, hit.end, limit)
        return end + len(closing) if end >= 0 else None
    if "key" in hit.slots:
        return _bracket_end(text, hit.end - 1, limit)
    line_end = _line_end(text, hit.end, limit)
    inline = text[hit.end : line_end].strip()
    content = hit.end + len(text[hit.end : hit.end + 8]) - len(text[hit.end : hit.end + 8].lstrip())
    if text.startswith("{", content):
        return _bracket_end(text, content, limit)
    # "User: …" is a turn in an example, unless it holds a name or an age.
    if inline and re.fullmatch(USER_NOUN, text[slice(*hit.slots["title"])], re.I):
        who = r"\d|(?:[DM]\w{1,2}\. )?[A-Z]\w+(?: [A-Z]\w+)?(?:, \d| \(|$)"
        return line_end if re.match(who, inline) else None
    return line_end if inline else _list_end(text, content, limit)


def _list_end(text: str, start: int, limit: int) -> int:
    """Where the lines under a heading end: at a gap, a heading, or prose after a list."""
    end = _line_end(text, start, limit)
    is_item = re.compile(r"\s*(?:[-*•]|\d+\.) |\s+\S|[\w' /*-]{1,40}[:=] *\S").match
    listed = is_item(text[start:end])
    while end < limit:
        following = _line_end(text, end + 1, limit)
        line = text[end + 1 : following][: prose.REACH]
        if not line.strip() or line.startswith("#") or (listed and not is_item(line)):
            break
        end = following
    return end


def _bracket_end(text: str, start: int, limit: int) -> int:
    depth = 0
    for position in range(start, limit):
        depth += (text[position] in "{[") - (text[position] in "}]")
        if depth == 0:
            return position + 1
    return limit


def _line_end(text: str, start: int, limit: int) -> int:
    end = text.find("\n", start, limit)
    return end if end >= 0 else limit


def _sentences(text: str) -> Iterator[Span]:
    """Sentences such as "The user is a nurse", with those that go on about her."""
    done = 0
    for hit in any_of(_SENTENCE).hits(text):
        start = hit.start + {".": 2, '"': 1}.get(text[hit.start], 0)
        rest = prose.after(text, hit.end)
        is_instruction = text.endswith(" is", 0, hit.end) and _INSTRUCTION.match(rest)
        is_rule = re.search(r"\b(?:if|when|unless|whether)\b", prose.before(text, start), re.I)
        if hit.end <= done or is_instruction or is_rule or not stance_at(text, start):
            continue
        done = hit.end + len(rest.partition('"')[0] if text[hit.start] == '"' else rest)
        name = re.search(r"[A-Z][a-z]+", text[hit.end - 1 : done])
        while (more := prose.after(text, done)) and (
            _CARRIES_ON.search(more) or (name and more.startswith(f" {name[0]} "))
        ):
            done += len(more)
        yield start, done
