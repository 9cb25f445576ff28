"""Entries for games dealt from a shuffled deck. Written apart from the product, to check it."""

import random

RANK_POINTS = {1: 11, 3: 10, 10: 4, 9: 3, 8: 2}
STRONGEST_FIRST = [1, 3, 10, 9, 8, 7, 6, 5, 4, 2]


def shuffled_ranks(rng: random.Random, ranks=range(1, 11)):
    deck = [rank for rank in ranks for _ in range(4)]
    rng.shuffle(deck)
    return deck


def poo(rng, names, second_deck=False):
    pile = shuffled_ranks(rng, rng.sample(range(1, 11), 10 if second_deck else 10 - len(names)))
    return [(rng.choice(names), rank) for rank in pile]


def overlord(rng, names):
    """Rounds, each a list of (loser, rank), until the pile cannot cover one."""
    pile = shuffled_ranks(rng)[len(names) :]
    rounds = []
    while (losers := rng.sample(names, rng.choice([1, 1, 1, len(names) - 1]))) and len(
        losers
    ) <= len(pile):
        rounds.append([(loser, pile.pop()) for loser in losers])
    return rounds


def stories(rng, names):
    deck, size = shuffled_ranks(rng), len(names)
    tables = [deck[start : start + size] for start in range(0, 40 - size + 1, size)]
    return [
        (names[number % size], cards[: rng.randrange(size)]) for number, cards in enumerate(tables)
    ]


def war(rng, most_battles=300):
    """The (winning seat, wars) of each battle, and the armies at the end."""
    deck = shuffled_ranks(rng)
    armies, battles = [deck[:20], deck[20:]], []
    while all(armies) and len(battles) < most_battles:
        wars = 0
        while (
            all(len(army) > 5 * wars for army in armies)
            and armies[0][5 * wars] == armies[1][5 * wars]
        ):
            wars += 1
        turned = [army[5 * wars] if len(army) > 5 * wars else 0 for army in armies]
        if turned == [0, 0]:
            break
        winner = turned.index(max(turned))
        spoils = [card for army in armies for card in army[: 1 + 5 * wars]]
        armies = [army[1 + 5 * wars :] for army in armies]
        armies[winner] += rng.sample(spoils, len(spoils))
        battles.append((winner, wars))
    return battles, [len(army) for army in armies]


def briscola(rng, players):
    """The face-up card, and each trick as (leader's seat, cards, winner's seat)."""
    deck = [(rank, suit) for rank in range(1, 11) for suit in "umho"]
    for suit in "umho"[: 40 % players]:
        deck.remove((2, suit))
    rng.shuffle(deck)
    face_up = deck[0]
    hands = [[deck.pop() for _ in range(3)] for _ in range(players)]
    leader, tricks = 0, []
    while hands[0]:
        order = [(leader + turn) % players for turn in range(players)]
        cards = [hands[seat].pop(rng.randrange(len(hands[seat]))) for seat in order]
        suit = face_up[1] if any(card[1] == face_up[1] for card in cards) else cards[0][1]
        best = min(
            (card for card in cards if card[1] == suit),
            key=lambda card: STRONGEST_FIRST.index(card[0]),
        )
        winner = order[cards.index(best)]
        tricks.append((leader, cards, winner))
        leader = winner
        for turn in range(players if deck else 0):
            hands[(winner + turn) % players].append(deck.pop())
    return face_up, tricks


def totals_entry(names, amounts):
    """`score` from (name, amount) pairs."""
    return "score " + " ".join(
        f"{name}={sum(n for who, n in amounts if who == name)}" for name in names
    )
