import { oddsmith } from "./fixtures.mjs";

/** The preset `boss` with `count` kings of rising strength in place of its one. The twelfth is far too strong. */
export function manyBosses(count) {
  const [game] = oddsmith("preset", "boss").split("[[variants]]");
  const [lich] = /\[units\.lich\][\s\S]*?(?=\[units\.skeleton\])/.exec(game);
  const king = (_, at) => {
    const strength = 0.3 + (1.2 * at) / count + (at === 11 ? 0.6 : 0);
    const stats = lich
      .replace(/^.*\n.*\n/, `[units.king${at + 1}]\nname = "King ${at + 1}"\n`)
      .replace("hp = 2200", `hp = ${Math.round(2200 * strength)}`)
      .replace("magic = 24", `magic = ${Math.round(12 + 12 * strength)}`);
    return `${stats}[encounters.king${at + 1}]\nname = "King ${at + 1}"\nunits = ["king${at + 1}"]\nreserves = ["skeleton"]\n\n`;
  };
  return game.replace(lich, "").replace(/^b = .*\n/m, "") + Array.from({ length: count }, king).join("");
}
