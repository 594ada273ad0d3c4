"""Cards, charts, bags and teams."""

from fractions import Fraction

import pytest

import hulldown
from hulldown import Text

WHIST = """game "Whist"
option players: 2 or 4
sides: players of north, east, south, west in 2 teams
deck pack:
    suit: [hearts, clubs]
    rank: numbers from 1 to 5
pile hand on each side, seen by its side
pile played, seen by all
track points on each side: 0
chart worth(pips: number):
    2 or less: 0
    3 to 4: 1
    5 or more: 3
value score(side: side): side's points
step game:
    for each side in sides:
        deal 2 from pack to side's hand when no side's hand
    repeat 2 times:
        for each side in sides:
            side takes an action
    north wins when north's points is at least east's points
    east wins
action lead(card: card in side's hand):
    move card to played
    add worth(card's rank) to side's points
action draw:
    roll drawn: one of pack
    add drawn's rank to side's points
action bag:
    roll picked: one of sides weighted by 1 + its points
    add 1 to picked's points
"""


def start(east, *packs, **options):
    hands = f"north: {{tracks: {{hand: [hearts_5, clubs_3]}}}}, east: {{tracks: {{hand: [{east}]}}}}"
    rules = hulldown.load(Text("whist.rules", WHIST), *packs, options=options)
    return rules.start(Text("deal.yaml", f"game: whist\nsides: {{{hands}}}"), seed=1)


def test_a_side_learns_nothing_of_cards_that_it_cannot_see():
    def known(game):
        bots = [str(hulldown.Bot(name, seed=3, budget=30).choose(game)) for name in ("greedy", "search", "learner")]
        return game.view("north"), game.view(), game.log("north"), game.choices(), game.odds("draw"), bots

    one, other = start("hearts_1, hearts_2"), start("clubs_4, clubs_5")
    assert known(one) == known(other)
    assert not one.odds("draw").exact
    assert one.view("east") != other.view("east")


def test_a_deal_names_each_card_only_to_its_holder():
    game = hulldown.load(Text("whist.rules", WHIST)).start(seed=5)
    held = {card["id"] for card in game.view("east")["cards"] if card["id"]}
    assert len(held) == 2
    for side in ("east", "north", None):
        told = " ".join(f"{event} {event.details}" for event in game.log(side))
        assert [name in told for name in held] == [side == "east"] * 2
        assert not any(event.dice for event in game.log(side))


def test_a_chart_is_read_by_its_first_fitting_row_and_can_be_changed():
    pack = Text("p.rules", 'house rules "P" for whist\nchange chart worth(pips: number):\n    3: 7')
    for packs, card, points in (((), "hearts_5", 3), ((), "clubs_3", 1), ((pack,), "clubs_3", 7)):
        game = start("hearts_1, hearts_2", *packs)
        game.play(f"lead {card}")
        assert game.view()["sides"]["north"]["tracks"]["points"] == points
        assert [seen["id"] for seen in game.view()["cards"] if seen["id"]] == [card]


def test_a_bag_is_drawn_from_by_weight():
    game = start("hearts_1, hearts_2")
    game.play("lead hearts_5")
    chances = {str(outcome): outcome.chance for outcome in game.odds("bag").outcomes}
    assert chances == {"north's points is 4": Fraction(4, 5), "east's points is 1": Fraction(1, 5)}


@pytest.mark.parametrize(("players", "winners"), [(2, ("north",)), (4, ("north", "south"))])
def test_a_team_wins_together(players, winners):
    game = start("hearts_1, hearts_2", players=players)
    assert len(game.sides) == players
    while not game.over:
        game.play(game.choices()[0])
    assert game.winners == winners


def test_bots_are_seated_only_at_the_sides_that_play():
    rules = hulldown.load(Text("whist.rules", WHIST))
    assert list(hulldown.simulate(rules, games=4, bots=["greedy", "random"], jobs=1).wins) == ["north", "east"]


def test_a_card_is_what_is_printed_on_it_and_so_are_its_copies():
    pack = """house rules "Events" for whist
deck events:
    news: [2 * rain, 3 * sun]
value may_look: yes
rule "No peeking":
    forbid may_look when north's points is 0
action look:
    require not may_look
    roll event: one of events
    add 1 to side's points when event is rain
"""
    game = start("hearts_1, hearts_2", Text("events.rules", pack))
    assert sorted(outcome.chance for outcome in game.odds("look").outcomes) == [Fraction(2, 5), Fraction(3, 5)]
