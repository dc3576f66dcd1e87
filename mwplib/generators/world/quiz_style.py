"""A solver should cope with a clumsy story, and a student should not have to. This picks and tidies the others."""

import re
from collections.abc import Mapping, Sequence

from mwplib.generators.world.amounts import Amount
from mwplib.generators.world.counts import Count

LOST = "threw|lost|burnt|dropped|ate|used|gave|lent|sold|returned|recycled|misplaced|rid of|traded|donated|sent|served"
CLUMSY = [
    r"\b(messages|emails|files|photos|videos|songs|apps|lives|stars|cups of|the dollars|many dollars)\b",  # with prices
    r"\b(each|every|per) (minute|hour)\b",  # the rate is seldom believable
    r"many times as|than the |as the |times as many.* than |short of",  # hard to follow
    r"\bto (lose|throw|burn|drop|misplace|spill|get rid)\b",  # as a goal
    r"\bwere\b[^.]*\b(day|\w+day|week|year|morning|noon|afternoon|evening|lunch|March|April|May)\b",  # counted twice?
    r"\b[Ss]ome\b.* (\w+s|children|geese) and (\w+ )?(\w+s|children|geese)\b",  # two stocks and two unknowns
    r"\b([Ss]ome|[Ss]everal)\b.* than ",
    rf"\b({LOST})\b.*\b(split|put|packed|sorted|arranged|shared|divided|handed out|fill|hold|holds|contains)\b",
    r"\bpassengers\b.*\b(children|adults|tourists)\b|\b(children|adults|tourists)\b.*\bpassengers\b",  # are they not?
    r"\b[Ee]ach group\b|\bgroups?\b.* cost",
]
_CLUMSY = re.compile("|".join(CLUMSY))


def is_fit(text: str, asked: Amount, spare: Sequence[Amount]) -> bool:
    """One `spare` number is allowed, if it is a plain count. What is asked for must have come up in the story."""
    story = text.rpartition(". ")[0]
    mentioned = not isinstance(asked, Count) or any(
        word in story for word in (["had", "has", "were"] if asked.fact.present else [asked.fact.past])
    )
    plain = len(spare) <= 1 and all(isinstance(each, Count) and each.basic for each in spare)
    vague = bool(spare and re.search(r"\b(kept|keep|did this|took|take)\b", text))  # which deed is meant?
    nothing_gone = re.search(r"\b[Tt]he (rest of|remaining)\b", text) and not re.search(rf"\b({LOST})\b", text)
    return plain and mentioned and not vague and not nothing_gone and not _CLUMSY.search(text)


def polish(text: str, pronouns: Mapping[str, str]) -> str:
    """A name stands once in a sentence, where its pronoun can mean no one else."""
    for name, pronoun in pronouns.items():
        word = rf"\b{re.escape(name)}\b"
        alone = list(pronouns.values()).count(pronoun) == 1
        before = f"{word}[^.?]*" if alone else rf"(?:^|(?<=\. )){word}[^.?A-Z]*"
        again = re.compile(rf"({before})(?<!take )(?<!from )(?<!to )(?<!than ){word}(?= [a-z])(?! and)")
        while again.search(text):
            text = again.sub(rf"\1{pronoun}", text)
        if len(pronouns) == 1:  # and it opens only one sentence
            first, found, rest = text.partition(name)
            text = first + found + rest.replace(f". {name} ", f". {pronoun.title()} ")
    text = re.sub(r"(?<!\$)(<a\d+>) less (?!than)", r"\1 fewer ", text)
    text = re.sub(r"(equally|evenly) (into <a\d+> equal)", r"\2", text)
    return re.sub(r"(?<=[a-z]) and ((?:(?:Mrs?\.|[a-z]+(?<!s)) )?(?:[A-Z]\w+|\w+s) and )", r", \1", text)
