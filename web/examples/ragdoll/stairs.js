// A landing, and a flight of stairs from it down to the floor, towards +Z.
import RAPIER from "@dimforge/rapier3d-deterministic-compat";

const steps = 8;
const rise = 0.18;
const tread = 0.25;

/** The height of the landing, which ends where Z is 0. */
export const landing = steps * rise;

/** Where the floor begins. */
export const foot = (steps - 1) * tread;

/** @param {RAPIER.World} world */
export function buildStairs(world) {
  const reach = 10; // Half of each slab's width and length.
  for (let step = 0; step <= steps; step++) {
    const end = step < steps ? step * tread : reach;
    const slab = RAPIER.ColliderDesc.cuboid(reach, 0.5, reach).setTranslation(0, landing - step * rise - 0.5, end - reach);
    world.createCollider(slab);
  }
  world.step(); // Rays find nothing before the first step.
}

/**
 * Returns the height of the stairs under a point.
 * @param {RAPIER.World} world
 * @param {{x: number, z: number}} point
 */
export function groundAt(world, { x, z }) {
  const above = landing + 1;
  const ray = new RAPIER.Ray({ x, y: above, z }, { x: 0, y: -1, z: 0 });
  const hit = world.castRay(ray, above + 1, true, RAPIER.QueryFilterFlags.EXCLUDE_DYNAMIC);
  return above - (hit?.timeOfImpact ?? above);
}
