// Compares the weights of expressions after VRM's rules, and of the morph targets that they move.
import { Avatar } from "./avatar.mjs";
import { accuracy, load, realAvatars, report, trace } from "./harness.mjs";

const ticksEach = 3;

// Each has its name in 1.0, its preset in 0.x, and its rules, of which 0.x has only isBinary.
const expressions = [
  ["happy", "joy", { overrideMouth: "blend", overrideBlink: "blend" }],
  ["angry", "angry", { overrideBlink: "block", overrideLookAt: "blend" }],
  ["sad", "sorrow", { isBinary: true, overrideMouth: "blend" }],
  ["relaxed", "fun", { isBinary: true, overrideLookAt: "block", overrideMouth: "block" }],
  ["aa", "a"],
  ["ih", "i", { isBinary: true }],
  ["ou", "u"],
  ["ee", "e"],
  ["oh", "o"],
  ["blink", "blink"],
  ["blinkLeft", "blink_l", { isBinary: true }],
  ["blinkRight", "blink_r"],
  ["lookUp", "lookup"],
  ["lookLeft", "lookleft"],
  ["smirk", "unknown", { overrideBlink: "blend" }],
];

// Each expression has a target of its own, and shares one on a second mesh with some others.
function makeAvatar(version) {
  const avatar = new Avatar(version);
  const face = avatar.addMesh("face", expressions.map((_, i) => `shape${i}`));
  const lashes = avatar.addMesh("lashes", ["part0", "part1", "part2", "part3"]);
  const bindsOf = (i) => [{ ...face, index: i, weight: 1 - i / 50 }, { ...lashes, index: i % 4, weight: 0.25 }];

  if (version === 0) {
    const blendShapeGroups = expressions.map(([name, presetName, rules], i) => ({
      name,
      presetName,
      isBinary: rules?.isBinary ?? false,
      binds: bindsOf(i).map(({ mesh, index, weight }) => ({ mesh, index, weight: 100 * weight })),
    }));
    avatar.vrm.blendShapeMaster = { blendShapeGroups };
    return avatar.save("expressions-0.x");
  }

  avatar.vrm.expressions = { preset: {}, custom: {} };
  expressions.forEach(([name, preset, rules], i) => {
    const morphTargetBinds = bindsOf(i).map(({ node, index, weight }) => ({ node, index, weight }));
    avatar.vrm.expressions[preset === "unknown" ? "custom" : "preset"][name] = { ...rules, morphTargetBinds };
  });
  return avatar.save("expressions-1.0");
}

// Returns sets of weights: each name alone at three, and then mixtures from a seeded generator.
function casesFor(names) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const mixture = () => Object.fromEntries(names.filter(() => random() < 0.3).map((name) => [name, Math.round(100 * random()) / 100]));
  return [...names.flatMap((name) => [0.5, 0.51, 1].map((weight) => ({ [name]: weight }))), ...Array.from({ length: 60 }, mixture)];
}

// Returns the greatest difference between three-vrm's weights and those of a trace.
function furthestWeight({ vrm, nodes }, cases, lines) {
  const manager = vrm.expressionManager;
  const applied = {};
  for (const expression of manager.expressions) {
    expression.addBind({ applyWeight: (weight) => (applied[expression.expressionName] = weight), clearAppliedWeight() {} });
  }

  let furthest = 0;
  const compare = (ours, theirs) => (furthest = Math.max(furthest, Math.abs(ours - theirs)));
  cases.forEach((weights, i) => {
    manager.resetValues();
    Object.entries(weights).forEach(([name, weight]) => manager.setValue(name, weight));
    manager.update();

    const { face, joints } = lines[(i + 1) * ticksEach - 1];
    Object.entries(applied).forEach(([name, weight]) => compare(face.vrm?.[name] ?? 0, weight));
    for (const { node, morphs = [] } of joints) {
      const mesh = nodes[node].getObjectByProperty("isMesh", true);
      morphs.forEach((weight, target) => compare(weight, mesh.morphTargetInfluences[target]));
    }
  });
  return furthest;
}

for (const path of [makeAvatar(1), makeAvatar(0), ...realAvatars]) {
  const avatar = await load(path);
  const cases = casesFor(Object.keys(avatar.vrm.expressionManager.expressionMap));
  const script = cases.map((expression, i) => ({ at: Math.max(i * ticksEach - 0.5, 0) / 60, expression }));
  const lines = trace(path, { parts: { face: { fade: 0.01 } }, script, duration: (cases.length * ticksEach + 1) / 60 });
  const error = furthestWeight(avatar, cases, lines);

  // The control has three-vrm ignore isBinary, or on an avatar without that, play the cases in another order.
  const binary = avatar.vrm.expressionManager.expressions.filter(({ isBinary }) => isBinary);
  binary.forEach((expression) => (expression.isBinary = false));
  const control = furthestWeight(avatar, binary.length > 0 ? cases : cases.toReversed(), lines);
  report(path, "expressions and morph weights", { error, control, limit: accuracy.weight });
}
