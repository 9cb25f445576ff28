import pytest

# The game, a question as someone would ask it, and words from the line that answers. Model-labelled.
QUESTIONS = [
    ("briscola", "what is the king worth", "King (10): 4 points"),
    ("briscola", "three", "Three (3): 10 points"),
    ("briscola", "how much is an ace?", "Ace (1): 11 points"),
    ("briscola", "knigth", "Knight (9): 3 points"),
    ("briscola", "do I have to follow suit", "need not follow suit"),
    ("briscola", "tie", "60-60"),
    ("briscola", "what if it's a draw", "60-60"),
    ("briscola", "who draws first", "winner draws first"),
    ("briscola", "what are trumps", "its suit is trumps"),
    ("briscola", "who takes the trick", "highest trump takes it"),
    ("briscola", "does a 3 beat a king", "highest first"),
    ("briscola", "how many points to win", "61 wins"),
    ("briscola", "who is my partner", "partner sits opposite"),
    ("briscola", "can we play with five", "2, 3, 4 or 6 players"),
    ("briscola", "how many cards do we get", "Three cards each"),
    ("poo", "which way do we pass", "to the left"),
    ("poo", "when do I shout", "four of a kind"),
    ("poo", "who cleans", "last hand down"),
    ("poo", "when does it end", "pile is empty"),
    ("poo", "ten players", "second deck"),
    ("poo", "what's a soldier worth", "8 poos"),
    ("poo", "who wins", "fewest poos"),
    ("overlord", "what if the accusation is wrong", "false accusation"),
    ("overlord", "I got winked at", "turn your card over"),
    ("overlord", "how does the overlord win", "subjugating everyone"),
    ("overlord", "who draws after an arest", "Overlord draws alone"),
    ("overlord", "the pile ran out", "not scored"),
    ("hoarder", "can I steal", "steals all of it"),
    ("hoarder", "steel", "steals all of it"),
    ("hoarder", "what does an ace do", "ace sweeps"),
    ("hoarder", "can an ace steal a pile", "only the middle"),
    ("hoarder", "leftover cards", "count for nobody"),
    ("hoarder", "what if I can't match anything", "laid face up"),
    ("war", "tie", "builds a castle"),
    ("war", "is ace high", "ace is low"),
    ("war", "not enough cards for the castle", "too few cards"),
    ("war", "double war", "add four more"),
    ("stories", "can I vote for myself", "do not vote for themselves"),
    ("stories", "who tells the story", "Whoever lays the last"),
    ("stories", "do I have to mention every monster", "must appear"),
    ("samurai", "how many peasants", "14 peasants"),
    ("samurai", "how is the pot split", "split it by brains"),
    ("samurai", "nevel", "bonus brain"),
    ("samurai", "what happens when I die", "gathers nothing"),
    ("bocce", "who throws first", "oldest player"),
    ("bocce", "who gets deposed", "third ball"),
    ("bocce", "what if the balls are the same distance", "dead heat"),
    ("lion", "dios", "a row"),
    ("lion", "can I repeat a call", "twice running"),
    ("lion", "what is quinto", "challenges a wrong"),
    ("scrabble", "how long must words be", "at least as long"),
    ("jullay", "what if we're both wrong", "Both wrong"),
    ("jullay", "what can I ask", "sum or a difference"),
    ("--search", "can I steal", "The Monster Hoarder"),
    ("--search", "poo tie", "fewest poos share"),
    ("--search", "castle", "The War of the Monsters"),
]


@pytest.mark.parametrize(("game", "question", "answer"), QUESTIONS)
def test_a_question_finds_its_answer_in_a_few_lines(companion, game, question, answer):
    ran = companion(["rules", game, *question.split()])
    assert answer in ran.said
    assert len(ran.out.splitlines()) <= 14 and "█" not in ran.out


def test_a_broad_question_on_a_narrow_terminal_still_takes_20_lines_at_most(companion, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert 15 <= len(companion("rules --search card").out.splitlines()) <= 20


def test_with_no_match_it_lists_the_topics(companion):
    assert "Its topics: Set-up, Play, Scoring, Rulings" in companion("rules poo xylophone").said


def test_the_nearest_lines_do_not_pass_for_an_answer(companion):
    assert 'do not mention "talk"' in companion("rules briscola can I talk to my partner").said


def test_house_rules_and_notes_lead_where_they_apply(companion):
    companion("house stories points=cards --note 'A tie is settled by a scream.'")
    assert (
        companion.json("rules stories tie")["answers"][0]["text"]
        == "House note. A tie is settled by a scream."
    )
    assert (
        "points=cards" in companion.json("rules stories what is a king worth")["answers"][0]["text"]
    )
    assert "scream" not in companion("rules stories deal").out


def test_the_set_up_for_a_table(companion):
    assert "--rule pile=deck" in companion("rules poo --players 7").said
    assert "pile=deck" not in companion("rules poo --players 6").said
    assert companion.refusal("rules briscola --players 5") == (1, "table.players")
