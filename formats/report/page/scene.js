// A scene's frame budget.

function sceneCard(scene) {
  const state = stateOf(scene.findings);
  if (!scene.tables) return section(`Scene: ${scene.name}`, findingsList(scene.findings));
  const frame = 1000 / project.frameRate;
  const against = (value, limit) => ({value, limit, state: value > limit ? "fail" : "pass"});
  const bytes = scene.memory.reduce((sum, part) => sum + part.bytes, 0);
  const whole = Math.max(bytes, project.megabytes * 1024 * 1024);
  const busiest = {CPU: "The game's own code", RSP: "Geometry", RDP: "Filling pixels"}[scene.limit];
  const [loads, parts, choices] = scene.tables;
  const shareOf = (row, i) => i === 0 ? "" : el("div.track", {style: "width:12vw;max-width:150px"},
    el("div.fill", {style: `width:${100 * (scene.memory[i - 1]?.bytes ?? whole - bytes) / whole}%`}));
  return section(`Scene: ${scene.name}`,
    el("p", badge(state, `${count(scene.rate)} frames a second`), scene.slowRate < scene.rate - 0.5 && `, and ${count(scene.slowRate)} in its slow views`,
      `. The game aims for ${project.frameRate}. ${busiest} takes longest${scene.waits ? ", and waiting for buffers costs frames" : ""}.`),
    el("div.bars", bar("Game code (CPU)", ms, against(scene.cpu, frame)),
      bar(scene.audioShare > 0 ? "Geometry and audio (RSP)" : "Geometry (RSP)", ms, against(scene.rsp, frame)),
      bar("Pixels (RDP)", ms, against(scene.rdp, frame)), bar("Memory", memory, against(bytes, project.megabytes * 1024 * 1024))),
    findingsList(scene.findings),
    el("details", el("summary", "For the programmer: time, memory and choices"),
      el("div.pair", table(loads.rows, loads.labels), table(parts.rows.map((row, i) => [...row, shareOf(row, i)]), parts.labels)),
      table(choices.rows, choices.labels),
      el("p.soft", "Each choice is priced with the others as they are. The game's CPU time, its code's size and all audio figures are estimates from the settings.")));
}
