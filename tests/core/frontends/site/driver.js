// Does under Node what test_module.py asks, and gives what came of it. TypeScript checks this file too.
import { IllegalChoice, RulesError, load } from "./hulldown.js";

/** @param {() => unknown} work */
async function thrown(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof RulesError) return { problems: error.problems };
    return error instanceof IllegalChoice ? { refusal: error.refusal } : { other: String(error) };
  }
}

/** @param {{ pack: string, faulty: string[], damaged: string, games: Record<string, { save: string, turns: string[][] }> }} asked */
export async function drive({ pack, faulty, damaged, games }) {
  const rules = await load();
  const duel = rules.start({ scenario: "duel", seed: 7 });
  const opening = { toAct: duel.toAct, choices: duel.choices().map(String), over: duel.over, picture: duel.picture("red") };
  const real = {
    Choice: duel.choices(),
    Odds: [duel.odds("attack r1 b1", "red", "r1's attacks_made")],
    Refusal: [duel.whyNot("attack r3 b3")],
    View: [duel.view("red")],
    GameEvent: duel.copy().play("attack r1 b1"),
  };
  const illegal = await thrown(() => duel.play("attack r3 b3"));
  duel.play(duel.choices()[0]);
  duel.undo();
  const learnt = duel.copy();
  while (!learnt.over) learnt.play(learnt.suggest());

  const played = Object.entries(games).map(([name, { save, turns }]) => {
    const game = rules.resume(save);
    for (const [side, choice] of turns) game.play(choice, side);
    real.View.push(game.view());
    return [name, { view: game.view(game.sides[0]), log: game.log(game.sides[0]).map(String), save: game.saved() }];
  });
  return {
    opening,
    real,
    illegal,
    undone: duel.saved(),
    learnt: { history: learnt.history, winners: learnt.winners },
    played: Object.fromEntries(played),
    packed: (await load({ packs: [pack] })).start({ scenario: "duel" }).odds("attack r1 b1").removed.b1,
    badPack: await thrown(() => load({ packs: [pack.replace("hit_number", "hit_numbr")] })),
    scenarios: await Promise.all(faulty.map((scenario) => thrown(() => rules.start({ scenario })))),
    damaged: await thrown(() => rules.resume(damaged)),
    nothingToUndo: await thrown(() => duel.undo()),
    // @ts-expect-error
    misspelt: await thrown(() => rules.start({ sead: 7 })),
  };
}
