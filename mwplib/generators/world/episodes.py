"""The ways in which a world begins, and the episodes that can follow any count in it."""

import random
from dataclasses import replace
from itertools import combinations

from mwplib.generators.world import lexicon
from mwplib.generators.world.amounts import Amount, Relation, World
from mwplib.generators.world.counts import IN_ALL, Count, Fact, compare, count, total


def plural(noun: str) -> str:
    """The plural of a regular noun."""
    return noun + ("es" if noun.endswith(("x", "ch", "s")) else "s")


class Builder:
    """Builds one world. Each method adds an episode to it."""

    def __init__(self, rng: random.Random) -> None:
        self.rng, self.world = rng, World()
        self.people = rng.sample(lexicon.WOMEN + lexicon.MEN, 3)
        self.unit, self.reach = rng.randint(2, 9), rng.choice([6, 12, 12, 40])  # counts are multiples of the unit
        self.holders: list[str] = []

    def number(self) -> int:
        """A count that divides evenly by the world's unit."""
        return self.unit * self.rng.randint(1, self.reach)

    def fact(self, verb: str, thing: str) -> Fact:
        """The first person's deed, from a verb as the lexicon writes it: `give/gave to @`."""
        if "/" not in verb:
            return Fact("", "", verb, thing)
        base, (past, _, rest) = verb.split("/")[0], verb.split("/")[1].partition(" ")
        return Fact(self.people[0], base, past, thing, rest.replace("@", self.people[1]))

    def tally(self) -> list[Count]:
        """Counts that differ in who, what, when or the deed; their totals and comparisons."""
        rng, theme = self.rng, self.rng.choice(lexicon.OWNED + lexicon.DONE)
        self.holders = theme.holders
        verbs = [verb for verb in rng.choice([theme.gains, theme.losses or theme.gains]) if "@" not in verb]
        first = self.fact(rng.choice(verbs), rng.choice(theme.things))
        if theme.losses and rng.random() < 0.3:
            first = Fact(self.people[0], "have", "has", first.thing, present=True)
        elif rng.random() < 0.15:
            crowd, self.holders = rng.choice(lexicon.CROWDS), []
            theme, first = crowd, Fact("", "", "were", rng.choice(crowd.things), rng.choice(crowd.holders))
        axes = {
            "who": self.people if first.who else [],
            "thing": rng.sample(theme.things, len(theme.things)),
            "when": [] if first.present else rng.choice(lexicon.TIMES),
        }
        keys = [key for key in rng.sample(list(axes), 3) if len(axes[key]) > 1][: rng.choice([1, 1, 2])]
        across = axes[keys[0]][: rng.choice([2, 2, 3]) if len(keys) == 1 else 2]
        facts = [replace(first, **{keys[0]: value}) for value in across]  # type: ignore[arg-type]
        if len(keys) == 2:
            facts = [replace(each, **{keys[1]: value}) for value in axes[keys[1]][:2] for each in facts]  # type: ignore[arg-type]
        elif first.who and not first.present and len(verbs) > 1 and rng.random() < 0.25:
            other = self.fact(rng.choice([verb for verb in verbs if not verb.startswith(first.base)] or verbs), "")
            facts.append(replace(facts[0], base=other.base, past=other.past, rest=other.rest))
        values = [self.number() for _ in facts]
        if by_ratio := rng.random() < 0.2:
            values[1] = values[0] * rng.randint(2, 6)
        counts = [count(self.world, *pair) for pair in dict(zip(facts, values, strict=True)).items()]
        sums = []
        for key in keys:
            rows: dict[Fact, list[Count]] = {}
            for each in counts:
                rows.setdefault(replace(each.fact, **{key: ""}), []).append(each)  # type: ignore[arg-type]
            for row in (row for row in rows.values() if len(row) > 1):
                sums.append(total(self.world, row))
                if len(row) == 3 and rng.random() < 0.4:
                    total(self.world, rng.sample(row, 2))
        for a, b in combinations(counts, 2):
            alike = [a.fact.who == b.fact.who, a.fact.thing == b.fact.thing, a.fact.when == b.fact.when]
            if alike.count(False) + (a.fact.past != b.fact.past) == 1:
                compare(self.world, a, b, by_ratio)
        return [*counts, *sums]

    def stock(self) -> list[Count]:
        """Things come and go, between a start and an end."""
        rng, world = self.rng, self.world
        world.ordered = True
        theme = rng.choice(lexicon.OWNED if (owned := rng.random() < 0.72) else lexicon.CROWDS)
        things = rng.sample(theme.things, min(len(theme.things), rng.choice([1, 1, 2])))
        self.holders, place = (theme.holders, "") if owned else ([], rng.choice(theme.holders))
        verbs = rng.sample(theme.gains + theme.losses, rng.choice([1, 2, 2, 2, 3]))
        events = [(verb, rng.choice(things), self.number()) for verb in verbs]
        early = rng.choice(["at first", "to begin with", "at the start", "initially", "originally"])
        starts, ends = {}, []
        for thing in things:
            held = Fact(self.people[0], "have", "had", thing) if owned else Fact("", "", "were", thing, place)
            lost = sum(value for verb, what, value in events if what == thing and verb in theme.losses)
            start = starts[thing] = count(world, replace(held, when=early), lost + self.number())
            number = "($#|# dollars)" if thing == "dollars" else f"# {thing}"
            start.tell = f"({held.says(number)}|{held.says(number)}|{early} {held.says(number)}|{start.tell})"
            start.hint = held.says("some money" if thing == "dollars" else f"some {thing}")
        changes = [
            count(world, self.fact(verb, thing), value, more="(more|)" if verb in theme.gains else "")
            for verb, thing, value in events
        ]
        for thing, start in starts.items():
            gains, losses = (
                tuple(
                    each for each, event in zip(changes, events, strict=True) if event[1] == thing and event[0] in side
                )
                for side in (theme.gains, theme.losses)
            )
            now = replace(start.fact, past="has" if owned else "are", when="now", present=True)
            value = start.value + sum(each.value for each in gains) - sum(each.value for each in losses)
            ends.append(end := count(world, now, value, basic=False))
            world.relations.append(Relation("+", end, (start, *gains), losses))
            end.hint = ""
            if not gains and not losses:
                end.tell = ""
            elif losses and not gains:
                left = replace(now, when="(left|left|remaining|left over)")
                left = left if owned else replace(now, past="remain", when="")
                end.tell = f"({end.tell}|{left.says(f'# {thing}')}|(now|after that) {left.says(f'(only|) # {thing}')})"
                end.ask = f"({end.ask}|{left.asks()}|{left.asks()})"
            else:
                end.tell = f"({end.tell}|(now|in the end|after that) {replace(now, when='').says(f'# {thing}')})"
        pairs = [*combinations(changes, 2), (rng.choice(changes), starts[things[0]])][: rng.randint(1, 3)]
        if len(things) == 2:
            first, second = starts.values()
            pairs += [(ends[0], ends[1]), (first, second)]
            ends.append(total(world, ends))
        for pair in pairs:
            compare(world, *pair)
            if rng.random() < 0.8 and not world.amounts[-1].basic and world.amounts[-1].label == "the difference":
                world.amounts[-1].tell = ""
        return ends + changes[:1]

    def goal(self, target: Count) -> None:
        """A number to reach."""
        fact, short = target.fact, self.number()
        who, things, do = fact.who, fact.thing, f"{fact.base} {fact.rest}"
        tell = (
            f"{who} (wants|needs|plans|hopes) to {replace(fact, who=' ', past=fact.base, when='').says(f'# {things}')}"
        )
        aim = Amount(
            target.value + short,
            f"{things} wanted",
            f"{tell} {IN_ALL}",
            f"how many {things} does {who} want to {do} {IN_ALL}",
        )
        need = "(need|still need)" if fact.base == "have" else f"(need|still need|still have|have left) to {do}"
        rest = Amount(
            short,
            f"{things} still needed",
            f"{who} is still # {things} short of (the|that) (goal|target)",
            f"how many (more|more|) {things} does {who} {need}",
            basic=False,
        )
        self.world.amounts.insert(self.rng.choice([0, len(self.world.amounts)]), aim)
        self.world.relations.append(Relation("+", aim, (target, self.world.add(rest))))

    def groups(self, target: Count, alone: bool) -> None:
        """The count is packed, shared out, or done at a steady rate."""
        rng, fact = self.rng, target.fact
        who, things, these = fact.who, fact.thing, self.these(target, alone)
        ways = []  # a way that is listed more often is drawn more often
        if fact.base == "have" or self.holders:
            ways += ["share"]
        if self.holders:
            ways += ["pack", "pack", "pack"]
        if alone and not fact.when and fact.base != "have":
            ways += ["rate", "rate"]
        size, times = rng.sample([self.unit, target.value // self.unit], 2)
        if not ways or 1 in (size, times):
            return
        way = rng.choice(ways)
        one = rng.choice({"pack": self.holders, "share": lexicon.RECEIVERS, "rate": lexicon.PERIODS}[way])
        many = plural(one)
        wordings = {
            "pack": (
                f"(each {one} (holds|has|contains|can hold) # {things}"
                f"|there are # {things} (in each|in every|per) {one}|{who} put # {things} (in|into) each {one}"
                f"|# {things} go in (each|a|one) {one})",
                f"how many {things} (are in each|went into each|are there per) {one}",
                f"{who} (put|packed|sorted|arranged|split) {these} (equally|evenly|) into # (equal|) {many}",
                f"how many {many} (does {who} need for|can {who} fill with|will hold|did {who} use for) {these}",
                f"how many {things} (would # such {many} hold|are there in # of these {many})",
            ),
            "share": (
                f"(each {one} (got|received|gets) # {things}|{who} gave # {things} to (each|every) {one}"
                f"|{who} gave each {one} # {things})",
                f"how many {things} (did each {one} get|does each {one} receive|will each {one} get)",
                f"{who} (shared|divided|split|handed out) {these} (equally|evenly) (among|between) # {many}",
                f"(how many {many} (shared|got a share of) {these}|among how many {many} did {who} share {these})",
                f"how many {things} (would # {many} get at that rate|did # of the {many} get {IN_ALL})",
            ),
            "rate": (
                f"({fact.says(f'# {things}')} (each|every|per) {one}|(each|every) {one} {fact.says(f'# {things}')})",
                f"{fact.asks()} (each|per) {one} (on average|)",
                f"({who} (kept this up|did this|kept at it) for # {many}|(it|this) took # {many} (at a steady pace|))",
                f"(how many {many} did (it|this) take (|{who})|for how many {many} did {who} keep this up)",
                f"(at (this|that) rate,|) how many {things} (would|will|can) {who} {fact.base} {fact.rest} in # {many}",
            ),
        }[way]
        each = self.world.add(Amount(size, f"{things} per {one}", *wordings[:2]))
        number = self.world.add(Amount(times, many, *wordings[2:4]))
        if way == "pack" and alone and not self.world.ordered:
            number.tell = f"({number.tell}|{fact.says(f'# {many} of {things}')})"
        if way == "rate":
            target.tell, target.ask = (f"{text} {IN_ALL}" for text in (target.tell, target.ask))
        self.world.relations.append(Relation("*", target, (number, each)))
        if rng.random() < 0.4:
            other = self.world.add(Amount(rng.randint(2, 15), f"{many} asked about", "", ""))
            scaled = self.world.add(Amount(other.value * size, things, "", wordings[4], supposes=other))
            self.world.relations.append(Relation("*", scaled, (other, each)))

    def price(self, target: Count, alone: bool) -> Amount:
        """The things cost money."""
        who, things, these = target.fact.who, target.fact.thing, self.these(target, alone)
        money, sold = "($#|# dollars)", target.fact.base == "sell"
        each = Amount(
            self.rng.randint(2, 12),
            f"price of the {things}",
            f"(the|) {things} {'(sell for|go for)' if sold else '(cost|are|are priced at)'} {money} (each|each|apiece)",
            f"(how much (did|does) each of the {things} cost|what (is|was) the price of each of the {things})",
        )
        paid = Amount(
            each.value * target.value,
            f"{'takings for' if sold else 'cost of'} the {things}",
            f"{who} (earned|made|took in) {money} from {these}"
            if sold
            else f"{these} (cost|are worth) {money} {IN_ALL}",
            f"how much (money|) did {who} (earn|make) from {these}"
            if sold
            else f"(how much|what) (do|did) {these} cost ({IN_ALL}|)",
            basic=False,
        )
        self.world.relations.append(Relation("*", self.world.add(paid), (target, self.world.add(each))))
        return paid

    def shopping(self) -> None:
        """Purchases, their bill, and the change."""
        rng, world, who = self.rng, self.world, self.people[0]
        theme, money = rng.choice([theme for theme in lexicon.OWNED if theme.holders][:5]), "($#|# dollars)"
        costs = []
        for thing in rng.sample(theme.things, rng.choice([1, 2, 2])):
            if rng.random() < 0.6:
                costs.append(self.price(count(world, Fact(who, "buy", "bought", thing), rng.randint(2, 12)), False))
            else:
                tell = f"{who} (spent {money} on|paid {money} for) {thing}"
                ask = f"how much (money|) did {who} (spend on|pay for) (the|) {thing}"
                costs.append(
                    world.add(Amount(self.number(), f"cost of the {thing}", tell, ask, f"{who} bought some {thing}"))
                )
        bill = costs[0]
        if len(costs) == 2:
            tell, ask = f"{who} (spent|paid) {money} {IN_ALL}", f"how much (money|) did {who} (spend|pay) {IN_ALL}"
            bill = world.add(Amount(sum(cost.value for cost in costs), "the bill", tell, ask, basic=False))
            world.relations.append(Relation("+", bill, tuple(costs)))
            low, high = sorted(costs, key=lambda cost: cost.value)
            ask = f"how much (more|more money) did {who} (spend on|pay for) {high.label[8:]} than {low.label[8:]}"
            world.relations.append(
                Relation("+", high, (low, world.add(Amount(high.value - low.value, "the difference", "", ask))))
            )
        if rng.random() < 0.7:
            tells = rng.choice(
                [
                    (
                        f"{who} (had|started with|went shopping with) {money}",
                        f"how much money did {who} (have at first|start with)",
                        f"{who} has {money} left",
                        f"how much (money|) does {who} have (left|now)",
                    ),
                    (
                        f"{who} (paid with|handed over|gave the cashier) {money}",
                        f"how much did {who} hand over",
                        f"{who} got {money} (in change|back)",
                        f"how much change did {who} (get|receive)",
                    ),
                ]
            )
            left = Amount(self.number(), "money left", *tells[2:], basic=False)
            world.amounts.insert(0, purse := Amount(bill.value + left.value, "money at first", *tells[:2]))
            world.relations.append(Relation("+", purse, (bill, world.add(left))))

    def these(self, target: Count, alone: bool) -> str:
        """The words by which a later sentence refers to a count's things."""
        fact = target.fact
        if not target.basic and self.world.ordered:
            return f"(the remaining {fact.thing}|the rest of the {fact.thing}|the {fact.phrase})"
        return f"(all|) the {fact.thing}" if alone else f"the {fact.phrase}"


def build(rng: random.Random) -> World:
    """A world at random: a beginning, and the episodes that follow it."""
    builder = Builder(rng)
    start = rng.choices(["tally", "stock", "one", "shopping"], [35, 38, 17, 10])[0]
    if start == "shopping":
        builder.shopping()
        return builder.world
    if start == "one":
        theme = rng.choice(lexicon.OWNED + lexicon.DONE[:6])
        builder.holders = theme.holders
        things = rng.sample(theme.things, min(len(theme.things), rng.choice([1, 2])))
        verb = rng.choice(theme.gains + [verb for verb in theme.losses if verb.startswith("sell")])
        counts = [count(builder.world, builder.fact(verb, thing), builder.number(), basic=False) for thing in things]
    else:
        counts = builder.tally() if start == "tally" else builder.stock()
    owned = [each for each in counts if each.fact.who and " and " not in each.fact.who]
    for episode in rng.sample(["groups", "price", "goal"], 2 if start == "one" else 1):
        if owned and (start == "one" or rng.random() < 0.6):
            target = rng.choice(owned)
            alone = sum(each.fact.thing == target.fact.thing for each in counts) == 1
            if episode == "price" and builder.holders:
                builder.price(target, alone)
            elif (
                episode == "goal"
                and rng.random() < 0.5
                and (target.fact.base == "have" or not target.fact.when)
                and " and " not in target.fact.thing
            ):
                builder.goal(target)
            else:
                builder.groups(target, alone)
                break
    return builder.world
