"""People and bots playing a game or a match at one terminal."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from time import monotonic
from typing import Any

import hulldown
from hulldown.documents.english import possessive
from hulldown.frontends.cli import common
from hulldown.frontends.cli.drawing import board
from hulldown.frontends.cli.drawing.legend import Legend
from hulldown.frontends.cli.terminal import keyboard, menu, narration, odds, saving
from hulldown.frontends.service.visibility import Transcript, ended
from hulldown.language.meanings import UMPIRE

HELP = (
    ("CHOICE", "Make a choice, by its text or its number. Its first words list the choices that begin so."),
    ("odds [CHOICE]", "What a choice may lead to. Alone, the odds of each choice that rolls dice."),
    ("why [CHOICE]", "The rule that refuses a choice. Alone, the rules behind what has just happened."),
    ("undo", "Go back to the last decision that a person made."),
    ("board", "Draw the board again, with every stat and track."),
    ("choices", "List every choice."),
    ("save [FILE]", "Save the game. Go on later with: hulldown play FILE"),
    ("quit", "Stop. An unfinished game is saved after each choice."),
)
_MOST_BOT_CHOICES = 100_000  # in a row; rules with no end must not hold the terminal for ever


class Session:
    """`bots` has the sides that no person plays."""

    def __init__(self, game: hulldown.Game, bots: Mapping[str, hulldown.Bot], keeper: saving.Keeper) -> None:
        self.game, self.bots, self.keeper = game, bots, keeper
        self.people = [side for side in game.sides if side not in bots]
        self.legend = Legend(game.rules)
        self._transcript = Transcript(game, self.people)
        self._earlier: list[tuple[hulldown.Game, str]] = []  # the game before each line that changed it, and whose
        self._refusal: hulldown.Refusal | None = None
        self._quitting = False
        self._has_roll_choice = any(e.name == "roll" and e.kind in ("action", "choice") for e in game.rules.index())
        self._commands: dict[str, Callable[[str, str], None]] = {
            **{"undo": self._undo, "odds": self._odds, "why": self._why, "save": self._save, "board": self._board},
            **{"choices": self._choices, "help": self._help, "?": self._help, "quit": self._quit, "exit": self._quit},
        }

    @property
    def finished(self) -> bool:
        return ended(self.game)

    def run(self) -> None:
        """Until the end or `quit`. Raises EOFError if the input ends first."""
        # Of a resumed game, only the last choice is told again.
        if len(moments := self.game.replay()) > 1:
            self._transcript.tell_all(moments[-2])
        while not self._quitting:
            self._let_bots_play()
            if self.game.over:
                self._close_game()
            else:
                self._consult(next((side for side in self.game.to_act if side in self.people), self.game.to_act[0]))

    # Turns

    def _let_bots_play(self) -> None:
        kept = monotonic()
        for _ in range(_MOST_BOT_CHOICES):
            side = next((side for side in self.game.to_act if side in self.bots and not self._die(side)), None)
            if side is None:
                return
            self._offered(side)
            self.game.play(self.bots[side].choose(self.game, side), side)
            waiting = any(side in self.people or self._die(side) for side in self.game.to_act)
            if waiting or (self.people and self.game.over) or monotonic() - kept > 1:  # bots can be quicker than a disk
                self.keeper.follow(self.game)
                self._narrate()  # not at every choice, since a sentence may run over several
                kept = monotonic()
        common.fail("endless", f"the bots made {_MOST_BOT_CHOICES:,} choices with no end", "add a victory for time")

    def _offered(self, side: str) -> list[hulldown.Choice]:
        if not (choices := self.game.choices(side)):
            common.fail("dead-end", f"{side} must decide, but the rules leave no choice", "hulldown test finds these")
        return choices

    def _die(self, side: str) -> list[hulldown.Choice]:
        """The faces of the die that a side must roll, if it must. People roll for the bots too."""
        choices = self.game.choices(side)
        return choices if choices and choices[0].name == "roll" and not self._has_roll_choice else []

    def _consult(self, side: str) -> None:
        """Show a side where it stands, and take lines until the game changes."""
        if side in self.people:
            self._seat(side)
        self._narrate()
        prompt = menu.prompt(side, faces := self._die(side), self.legend.labels)
        if not faces:
            common.say()
            board.draw(self._view(side), self.legend)
            common.say(f"{self.legend.called(side)} to choose:", self.legend.style(side))
            narration.remind(self.game, self._transcript.viewer)
            menu.show(menu.beginning_with(self._offered(side)), self.legend.labels)
        before = saving.stamp(self.game)
        while saving.stamp(self.game) == before and not self._quitting:
            self._obey(keyboard.ask(prompt), side)
        self._narrate()

    def _close_game(self) -> None:
        self._narrate()
        common.say()
        board.draw(self._view(self._transcript.viewer), self.legend)
        narration.conclude(self.game, "bold")
        if self.people and (self.finished or keyboard.attended()):
            prompt = f"save, undo, or Enter to {'leave' if self.finished else 'play the next game'}> "
            while not self._quitting and (line := keyboard.ask(prompt)):
                self._obey(line, self._transcript.viewer or self.people[0])
                if not self.game.over:
                    return
        if self.finished or self._quitting:
            self._quitting = True
            return
        self.game = self.game.next_game()
        self.keeper.follow(self.game)
        self._earlier.clear()
        self._transcript.begin_again()
        common.say(f"\nGame {len(self.game.match.results) + 1 if self.game.match else 1} of the match.", "bold")

    def _seat(self, side: str) -> None:
        if side != self._transcript.viewer:
            self._refusal = None
        if self._transcript.turn_to(self.game, side):
            keyboard.hand_over(self.legend.called(side))

    def _narrate(self) -> None:
        """Tell whoever has the keyboard what is new to them."""
        narration.tell(self._transcript.news(self.game), self.game.view(self._transcript.viewer))

    # Lines

    @property
    def _umpiring(self) -> bool:
        return self.game.options.get(UMPIRE.name) == "yes"

    def _view(self, side: str | None) -> dict[str, Any]:
        """Beside a real table, the program does not know where the pieces stand."""
        view = self.game.view(side)
        if self._umpiring:
            view |= {"board": None, "units": [unit | {"at": None, "facing": None} for unit in view["units"]]}
        return view

    def _obey(self, line: str, side: str) -> None:
        """A game's own choice comes before a command of the same name, which is then written with a colon first."""
        word, rest = [*line.removeprefix(":").split(maxsplit=1), "", ""][:2]
        try:
            if (command := self._commands.get(word.lower())) and self.game.why_not(line, side):
                command(rest, side)
            elif line:
                self._choose(line, side)
        except hulldown.IllegalChoice as fault:
            self._refusal = fault.refusal
            narration.refuse(fault.refusal)
        except hulldown.RulesError as fault:
            common.print_problems(fault.problems)

    def _choose(self, line: str, side: str) -> None:
        game = self.game.copy()
        if self._die(side):
            self._roll(game, line, side)
        elif begun := self._begun_by(line, side):
            return menu.show(begun, self.legend.labels, in_full=len(line.split()) > 1)
        else:
            game.play(self._meant(line, side), side)
        self._earlier.append((self.game, side))
        self.game, self._refusal = game, None
        self.keeper.follow(game)

    def _begun_by(self, line: str, side: str) -> menu.Numbered:
        """The choices that a line is only the start of."""
        whole = line.isdecimal() or not self.game.why_not(line, side)
        return () if whole else menu.beginning_with(self.game.choices(side), line)

    def _roll(self, game: hulldown.Game, line: str, side: str) -> None:
        """All the dice on the line are taken, or none."""
        dice = line.lower().removeprefix("roll").replace(",", " ").split() or [""]
        for used, die in enumerate(dice):
            rolling = [s for s in (side, *game.to_act) if any(c.name == "roll" for c in game.choices(s)[:1])]
            if not rolling:
                message = f"that is {len(dice)} dice, but the rules roll only {used} before the next decision"
                raise hulldown.IllegalChoice(hulldown.Refusal("", message))
            game.play(f"roll {die}", rolling[0])

    def _meant(self, text: str, side: str) -> str:
        choices = self.game.choices(side)
        if not text.isdecimal() or self.game.over:
            return menu.spelt_out(text, choices)
        if len(text) > 9 or not 1 <= int(text) <= len(choices):
            raise hulldown.IllegalChoice(hulldown.Refusal("", f"the choices are numbered from 1 to {len(choices)}"))
        return str(choices[int(text) - 1])

    # Commands

    def _undo(self, _: str, side: str) -> None:
        if self._earlier:
            self.game, whose = self._earlier.pop()
        else:  # a resumed game has only its history to go by
            moments, history = self.game.replay()[:-1], self.game.history
            turns = zip(reversed(moments), reversed(history), strict=False)
            found = next(((moment, turn.side) for moment, turn in turns if turn.side in self.people), None)
            if not found:
                common.say("There is nothing to undo.")
                return
            self.game, whose = found
        self.keeper.follow(self.game)
        self._transcript.go_back(self.game)
        self._refusal = None
        rolling = any(choice.name == "roll" for choice in self.game.choices(whose))
        common.say(f"Back to {possessive(self.legend.called(whose))} last {'roll' if rolling else 'decision'}.")

    def _odds(self, text: str, side: str) -> None:
        if side in self.bots:
            common.say("Give the die first.")
        elif text:
            odds.show(self.game.odds(self._meant(text, side), side))
        else:
            odds.survey(self.game, side)

    def _why(self, text: str, side: str) -> None:
        if text:
            choice = self._meant(text, side)
            if refusal := self.game.why_not(choice, side):
                narration.refuse(refusal, in_full=True)
            else:
                common.say(f"{choice} is allowed.")
        elif self._refusal:
            narration.refuse(self._refusal, in_full=True)
        elif log := self.game.log(self._transcript.viewer):
            choices = [place for place, event in enumerate(log) if event.kind == "choice"]
            own = [place for place in choices if log[place].details.get("side") in self.people]
            narration.explain(log[(own or choices or [0])[-1] :])
        else:
            common.say("Nothing has happened yet. To ask about a choice, write: why CHOICE")

    def _save(self, name: str, _: str) -> None:
        path = Path(os.path.expanduser(name.strip("\"'"))) if name else None
        if path:
            saving.guard(path)
        another = path is not None and self.keeper.holds_another(path) and keyboard.attended()
        if another and keyboard.ask(f"{path} holds another save. Replace it? (yes/no) ").lower() not in ("y", "yes"):
            return
        common.say(f"Saved to {common.one_line(self.keeper.save(self.game, path, replacing=another))}.")

    def _board(self, _: str, __: str) -> None:
        board.draw(self._view(self._transcript.viewer), self.legend, in_full=True)

    def _choices(self, text: str, side: str) -> None:
        if choices := menu.beginning_with(self.game.choices(side), text):
            menu.show(choices, self.legend.labels, in_full=True)
        else:
            common.say("There are none.")

    def _help(self, _: str, __: str) -> None:
        common.show(common.table("", "", rows=HELP))
        common.say("When dice are asked for, give one or several, as in: 3 5")

    def _quit(self, _: str, __: str) -> None:
        self._quitting = True
