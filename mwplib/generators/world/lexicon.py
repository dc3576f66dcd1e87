"""Who and what the stories are about. A verb is written `base/past`, and `@` is the other person."""

from typing import NamedTuple


def _list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


WOMEN = _list(
    "Mia, Noor, Ines, Lena, Yuki, Zara, Amara, Hana, Priya, Rosa, Grace, Chloe, Olivia, Maria, Nina, Tess, Ruby, Julia,"
    "Aisha, Sofia, Kate, Lucy, Carla, Wendy, Holly, Ivy, Molly, Freya, Leila, Paula, Rita, Sana, Vera, Jade,"
    "Mrs. Okafor"
)
MEN = _list(
    "Kofi, Ravi, Omar, Theo, Pablo, Felix, Idris, Liam, Noah, Ben, Carlos, David, Ethan, George, Henry, Ivan, Jamal,"
    "Ken, Leo, Marco, Nate, Oscar, Pete, Raj, Simon, Tariq, Victor, Wes, Ali, Colin, Diego, Max, Owen, Yusuf, Mr. Lindt"
)
TIMES = [
    _list("on Monday, on Tuesday, on Wednesday, on Friday"),
    _list("in the morning, in the afternoon, in the evening"),
    _list("yesterday, today"),
    _list("last week, this week"),
    _list("last year, this year"),
    _list("in March, in April, in May"),
    _list("on the first day, on the second day, on the third day"),
    _list("before lunch, after lunch"),
    _list("on Saturday, on Sunday"),
]
PERIODS = _list("day, week, hour, minute, month")
RECEIVERS = _list("friend, cousin, classmate, guest, neighbour, student, team, visitor")


class Theme(NamedTuple):
    """Things that belong together, the verbs that gain and lose them, and what holds them."""

    things: list[str]  # plural
    gains: list[str]
    losses: list[str]
    holders: list[str]  # singular; none where the things cannot be packed or sold


def _theme(*texts: str) -> Theme:
    return Theme(*(_list(text) if text else [] for text in texts))


OWNED = [
    _theme(
        "marbles, stickers, stamps, beads, shells, badges, magnets, buttons, postcards, toy cars, game cards, coins",
        "find/found, buy/bought, win/won, collect/collected, get/got from @, receive/received from @, take/took from @",
        "lose/lost, sell/sold, give/gave to @, donate/donated, throw/threw away, lend/lent to @, trade/traded away",
        "bag, box, jar, album, pile, packet, set, group",
    ),
    _theme(
        "muffins, cookies, pies, rolls, cupcakes, pancakes, tarts, doughnuts, sandwiches, dumplings, waffles, scones",
        "bake/baked, make/made, buy/bought, order/ordered, prepare/prepared, get/got from @",
        "eat/ate, sell/sold, give/gave to @, serve/served, burn/burnt, hand/handed out, drop/dropped",
        "tray, box, plate, tin, basket, pack",
    ),
    _theme(
        "apples, pears, plums, carrots, tomatoes, figs, lemons, peaches, potatoes, melons, red peppers, green peppers",
        "pick/picked, grow/grew, buy/bought, harvest/harvested, gather/gathered, get/got from @",
        "eat/ate, sell/sold, use/used, cook/cooked, throw/threw out, give/gave to @, chop/chopped",
        "crate, basket, sack, bag, row, bowl",
    ),
    _theme(
        "pencils, crayons, notebooks, erasers, folders, envelopes, comics, novels, magazines, puzzles, posters, pens",
        "buy/bought, borrow/borrowed from @, find/found, order/ordered, receive/received, get/got as a gift",
        "lose/lost, give/gave away, return/returned, sell/sold, lend/lent to @, recycle/recycled, misplace/misplaced",
        "box, drawer, stack, case, bundle, carton",
    ),
    _theme(
        "roses, tulips, daisies, lilies, seedlings, ferns, sunflowers, orchids",
        "plant/planted, buy/bought, grow/grew, get/got from @",
        "sell/sold, give/gave to @, throw/threw away, deliver/delivered",
        "vase, pot, row, bunch, bed",
    ),
    _theme(
        "photos, songs, videos, files, apps, emails, messages",
        "download/downloaded, add/added, receive/received, save/saved",
        "delete/deleted, remove/removed, erase/erased",
        "folder, list, group",
    ),
    _theme(
        "bricks, nails, tiles, planks, screws, bolts, candles, balloons, tickets, bottles, cans, shirts, hats, mugs",
        "buy/bought, order/ordered, find/found, bring/brought in, get/got from @",
        "use/used, sell/sold, give/gave to @, ship/shipped, send/sent back, get/got rid of",
        "box, crate, pack, load, bin",
    ),
    _theme(
        "cups of flour, cups of sugar, cups of rice, cups of milk, cups of oats",
        "buy/bought, get/got from @",
        "use/used, spill/spilled, pour/poured out, give/gave to @",
        "jar, bowl, batch",
    ),
    _theme(
        "dollars",
        "earn/earned, save/saved, get/got from @, win/won, find/found, borrow/borrowed from @,"
        "receive/received as a gift",
        "spend/spent on lunch, spend/spent on books, pay/paid for a ticket, lend/lent to @, lose/lost, give/gave to @",
        "",
    ),
    _theme("points, lives, tokens, stars", "gain/gained, win/won, earn/earned", "lose/lost, use/used up", ""),
]

# Things that are done and not kept: the things, and what one does with them.
DONE = [
    _theme(things, verbs, "", "")
    for things, verbs in [
        ("pages, chapters, poems, stories, articles", "read/read, write/wrote, edit/edited"),
        ("miles", "walk/walked, run/ran, cycle/cycled, drive/drove, swim/swam"),
        ("kilometres", "hike/hiked, sail/sailed, row/rowed, jog/jogged"),
        ("push-ups, sit-ups, squats, laps, jumps", "do/did, complete/completed"),
        ("sums, riddles, crosswords, spelling tasks", "solve/solved, finish/finished, check/checked"),
        ("goals, points, baskets", "score/scored"),
        ("robins, herons, deer, foxes, butterflies, frogs", "see/saw, count/counted, photograph/photographed"),
        ("cars, windows, plates, vans, towels", "wash/washed, dry/dried, clean/cleaned"),
        ("bikes, phones, clocks, chairs, lamps", "repair/repaired, build/built, test/tested, sell/sold"),
        ("films, episodes, matches, cartoons", "watch/watched, record/recorded"),
        ("trout, crabs, perch, shrimps", "catch/caught, release/released"),
        ("glasses of water, glasses of juice, cups of tea", "drink/drank, serve/served"),
    ]
]

# Things that come and go by themselves: the things, arrivals, departures, and where they are.
CROWDS = [
    _theme(
        "passengers, children, adults, tourists", "got on, boarded", "got off, stepped off", "on the tram, on the ferry"
    ),
    _theme(
        "sparrows, pigeons, crows, ducks, geese, gulls",
        "landed, joined them, flew in",
        "flew away, left, took off",
        "on the roof, in the field, by the pond",
    ),
    _theme(
        "girls, boys, teachers, parents, customers, visitors",
        "came in, arrived, showed up, joined",
        "left, went home, walked out",
        "in the hall, at the fair, in the library, at the pool",
    ),
    _theme("cars, vans, trucks, buses", "drove in, arrived", "drove off, pulled out", "in the car park, at the depot"),
    _theme(
        "books, jars, boxes, toys, bottles",
        "were added, were delivered, were put there",
        "were taken out, were sold, were removed, got broken",
        "on the shelf, in the shop, in the cupboard",
    ),
    _theme(
        "oaks, pines, birches, bushes", "were planted", "were cut down, died, blew over", "in the park, on the hill"
    ),
]
