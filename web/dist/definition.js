import { Character } from "./character.js";
import * as check from "./check.js";
import { call, dispose, newID, own } from "./runtime.js";
/** Everything that characters of one kind have in common. */
export class Definition {
    /** By the index of the glTF node, which is also the order of a pose. */
    joints;
    /** How many morph weights a pose has: those of each joint in turn. */
    morphCount;
    ports;
    actions;
    /** The events that the controller, if there is one, can handle. */
    controllerEvents;
    /** The names of a VRM avatar's expressions. */
    expressions;
    /** The first is "stand". */
    stances;
    /** As footsteps name them. */
    legs;
    features;
    /** What was wrong with the model, but did not stop it from loading. */
    warnings;
    #id;
    /** @internal */
    constructor(id, description) {
        const about = JSON.parse(description);
        this.#id = own(this, id);
        this.joints = Object.freeze(about.joints ?? []);
        this.morphCount = this.joints.reduce((count, joint) => count + joint.morphs.length, 0);
        this.ports = Object.freeze(about.ports ?? []);
        this.actions = about.actions ?? [];
        this.controllerEvents = about.controllerEvents ?? [];
        this.expressions = Object.freeze(about.expressions ?? []);
        this.stances = about.stances ?? [];
        this.legs = about.legs ?? [];
        this.features = about.features ?? [];
        this.warnings = about.warnings ?? [];
    }
    /** Returns a character at the origin, idle. The seed decides every random choice. */
    new(seed) {
        const id = newID();
        call("newCharacter", this.#id, id, check.seed(seed));
        return new Character(id, this);
    }
    /** Releases it without waiting for the garbage collector. Its characters carry on. */
    dispose() {
        dispose(this.#id);
    }
}
