/** Room for what morph targets add, as a factor of a bone's reach. */
const slack = 1.1;

/**
 * Bounds a skin in any pose from its bones alone. A vertex is a mean of points that each keep
 * their distance from a bone, so a box around a sphere at each bone holds them all.
 */
export class Reaches<Bone> {
  readonly #worldMatrix: (bone: Bone) => ArrayLike<number>;
  /** How far from each bone its vertices lie, in its own units. */
  readonly #reaches = new Map<Bone, number>();
  readonly #box = { least: [0, 0, 0], most: [0, 0, 0] };

  constructor(worldMatrix: (bone: Bone) => ArrayLike<number>) {
    this.#worldMatrix = worldMatrix;
  }

  /** Notes that a bone moves a vertex at a distance from it. */
  add(bone: Bone, distance: number): void {
    if (distance > (this.#reaches.get(bone) ?? -1)) this.#reaches.set(bone, distance);
  }

  /** Returns the corners of a box in the world, which last until the next call. */
  box(): { least: readonly number[]; most: readonly number[] } {
    const { least, most } = this.#box;
    least.fill(Infinity);
    most.fill(-Infinity);
    for (const [bone, reach] of this.#reaches) {
      const m = this.#worldMatrix(bone);
      for (let axis = 0; axis < 3; axis++) {
        // However the matrix turns and stretches a sphere, its row gives the extent along an axis.
        const extent = slack * reach * Math.sqrt(m[axis] ** 2 + m[4 + axis] ** 2 + m[8 + axis] ** 2);
        least[axis] = Math.min(least[axis], m[12 + axis] - extent);
        most[axis] = Math.max(most[axis], m[12 + axis] + extent);
      }
    }
    return this.#box;
  }
}
