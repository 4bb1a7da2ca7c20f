// RPG Maker projects: the sample, and a whole game made of varied copies of it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./server.mjs";

export const SAMPLE = join(ROOT, "tests/rust/rpg_maker/known/data");

/** Each data file's content, by its name without the ending. */
export function sampleProject() {
  const read = (file) => [file.replace(".json", ""), JSON.parse(readFileSync(join(SAMPLE, file), "utf8"))];
  return Object.fromEntries(readdirSync(SAMPLE).map(read));
}

/** As Playwright gives files to a picker. */
export const filesOf = (project) =>
  Object.entries(project).map(([name, content]) => ({
    name: `${name}.json`,
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(content)),
  }));

/** 300 enemies of rising strength in 300 troops, and 500 skills that all have a user. */
export function largeProject() {
  const project = sampleProject();
  const grow = (rows, length, change) => {
    const models = rows.slice(1);
    for (let id = rows.length; id <= length; id++) {
      const model = models[(id - 1) % models.length];
      rows.push({ ...model, id, name: `${model.name} ${id}`, ...change(model, id) });
    }
  };
  const [skills, enemies] = [project.Skills.length - 1, project.Enemies.length - 1];
  grow(project.Skills, 500, ({ damage }, id) => ({
    damage: { ...damage, formula: `${damage.formula} + ${id % 17}` },
  }));
  grow(project.Enemies, 300, ({ params, actions }, id) => {
    const newSkill = (nth) => ({ ...actions[0], skillId: skills + 1 + ((2 * id + nth) % (500 - skills)) });
    return {
      params: params.map((amount) => Math.round(amount * (1 + (id - enemies) / 250))),
      actions: [...actions, newSkill(0), newSkill(1)],
    };
  });
  grow(project.Troops, 300, ({ members }, id) => ({
    members: members.map((member, at) => ({ ...member, enemyId: Math.max(1, id - (at >> 1)) })),
  }));
  return project;
}
