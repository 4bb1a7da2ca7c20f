// Four adventurers against a dragon, written by hand for this one fight.
// The speed baseline for the party engine, and the source of tests/rust/battle/known/dragon.json.

const [PRIEST, MAGE] = [2, 3];
const between = (low, high) => low + Math.floor(Math.random() * (high - low + 1));

export const DRAGON_FIGHT = {
  hp: [150, 250, 100, 80], // hero, bruiser, priest, mage: the order in which they act
  mp: [20, 0, 40, 50],
  attack: [20, 35, 10, 2],
  bossHp: 2000,
  // When true, the dragon's bite and the priest's heal may be spent on someone who has fallen.
  wasteOnFallen: false,
};

export function simulateDragon({ hp: maxHp, mp: maxMp, attack, bossHp, wasteOnFallen }, runs) {
  const hp = new Int32Array(4);
  const mp = new Int32Array(4);
  const falls = new Float64Array(4);
  const damage = new Float64Array(4);
  let wins = 0;
  let totalRounds = 0;

  function neediest() {
    let pick = -1;
    let lowest = 0.5;
    for (let i = 0; i < 4; i++) {
      if (hp[i] <= 0 && !wasteOnFallen) continue;
      const left = hp[i] > 0 ? hp[i] / maxHp[i] : 0;
      if (left < lowest) {
        pick = i;
        lowest = left;
      }
    }
    return pick;
  }

  function hurt(i, amount) {
    if (hp[i] <= 0 || (hp[i] -= amount) > 0) return 0;
    falls[i]++;
    return 1;
  }

  for (let run = 0; run < runs; run++) {
    let boss = bossHp;
    let standing = 0;
    for (let i = 0; i < 4; i++) {
      hp[i] = maxHp[i];
      mp[i] = maxMp[i];
      if (hp[i] > 0) standing++;
    }
    while (standing > 0) {
      totalRounds++;
      for (let i = 0; i < 4 && boss > 0; i++) {
        if (hp[i] <= 0) continue;
        const patient = i === PRIEST && mp[i] >= 8 ? neediest() : -1;
        if (patient >= 0) {
          mp[i] -= 8;
          if (hp[patient] > 0) hp[patient] = maxHp[patient];
          continue;
        }
        const casts = i === MAGE && mp[i] >= 10;
        if (casts) mp[i] -= 10;
        const dealt = casts ? between(60, 100) : between(attack[i], 2 * attack[i]);
        damage[i] += dealt;
        boss -= dealt;
      }
      if (boss <= 0) {
        wins++;
        break;
      }
      if (Math.random() < 2 / 3) {
        let target = between(0, 3);
        while (hp[target] <= 0 && !wasteOnFallen) target = between(0, 3);
        standing -= hurt(target, between(20, 30));
      } else {
        for (let i = 0; i < 4; i++) if (hp[i] > 0) standing -= hurt(i, between(40, 50));
      }
    }
  }

  const mean = (totals) => Array.from(totals, (total) => total / runs);
  return { win: wins / runs, rounds: totalRounds / runs, falls: mean(falls), damage: mean(damage) };
}
