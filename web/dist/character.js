import * as check from "./check.js";
import { encode } from "./encode.js";
import { PoiseError } from "./error.js";
import { bytes, call, callWith, dispose, double, floats, newID, own, text } from "./runtime.js";
import { Sockets } from "./sockets.js";
import { Speech } from "./speech.js";
/** How many numbers the module gives for a root: position, yaw and scale, and then the matrix. */
const rootLength = 5 + 16;
/** Gives the other classes in this file a character's private number. */
let idOf;
/** One animated character. */
export class Character {
    definition;
    speech;
    sockets;
    #id;
    static {
        idOf = (character) => character.#id;
    }
    /** @internal */
    constructor(id, definition) {
        this.#id = own(this, id);
        this.definition = definition;
        this.speech = new Speech(() => this.#id);
        this.sockets = new Sockets(() => this.#id);
    }
    /**
     * Gives the commands of a script item, or of a list of them. Nothing applies unless
     * all can be read, but one that is refused does not undo those before it.
     */
    command(command) {
        callWith([encode(command)], "command", this.#id);
    }
    /** Advances by dt seconds, rounded to the nanosecond. */
    tick(dt) {
        call("tick", this.#id, check.number("dt", dt));
    }
    /** Returns the sum of the ticks, in seconds. */
    now() {
        call("now", this.#id);
        return double();
    }
    /** Writes the last tick's pose: a column-major matrix in model space for each joint, and the morph weights. */
    poseInto(matrices, morphs) {
        copyPose(this.definition, floats(call("pose", this.#id)), matrices, morphs);
    }
    root() {
        return rootOf(floats(call("root", this.#id)));
    }
    motion() {
        const m = floats(call("motion", this.#id));
        return { displacement: [m[0], m[1], m[2]], yaw: m[3], locked: m[4] !== 0 };
    }
    /** Is false from take-off to landing. */
    grounded() {
        return floats(call("grounded", this.#id))[0] !== 0;
    }
    /** Returns the stance that it is in, or is changing to. */
    stance() {
        return text(call("stance", this.#id));
    }
    /** Returns where each of the definition's legs needs to know the ground, for the command setLegGround. */
    probes() {
        const p = floats(call("probes", this.#id));
        return this.definition.legs.map((_, leg) => [p[3 * leg], p[3 * leg + 1], p[3 * leg + 2]]);
    }
    /**
     * Returns the window of a marker with this name or id, in the running action or a state. Its
     * weight is for the joint of a socket, joint or role, or without one, the greatest of any.
     */
    window(marker, joint = "") {
        const w = floats(callWith([check.string("the marker", marker), check.string("the joint", joint)], "window", this.#id));
        return { open: w[0] !== 0, weight: w[1], progress: w[2] };
    }
    /** Returns a curve's value as of the last tick, or 0 if no clip that is playing has it. */
    curve(name) {
        return floats(callWith([check.string("the curve", name)], "curve", this.#id))[0];
    }
    /** Returns what one of the definition's ports asked for, and its greatest share of any joint. */
    weight(port) {
        const { ports } = this.definition;
        const index = ports.indexOf(port);
        if (index < 0) {
            throw new PoiseError("argument", `poise: there is no port "${port}"; the ports are ${ports.join(", ")}`);
        }
        const pair = floats(call("weight", this.#id, index));
        return { desired: pair[0], weight: pair[1] };
    }
    /**
     * Returns the weight of each of a VRM avatar's expressions, for its material and texture
     * binds. Their morph targets are in the pose already. All are 0 without presence.
     */
    expressions() {
        const weights = floats(call("expressions", this.#id));
        return Object.fromEntries(this.definition.expressions.map((name, i) => [name, weights[i]]));
    }
    /** Returns the events of the last tick, and of the commands before it. */
    events() {
        const length = call("events", this.#id);
        return length === 0 ? [] : JSON.parse(text(length));
    }
    /** Returns the hash of the root and the pose that `poise run` gives: FNV-1a of their bits. */
    hash() {
        return text(call("hash", this.#id));
    }
    /** Returns the whole state, in the bytes of a Go snapshot. */
    save() {
        return bytes(call("save", this.#id)).slice();
    }
    /** Takes on a state that a character of the same definition saved, on any platform. */
    restore(snapshot) {
        callWith([check.bytes("a snapshot", snapshot)], "restore", this.#id);
    }
    /** Returns 16 hexadecimal digits that are equal for equal states. */
    checksum() {
        return text(call("checksum", this.#id));
    }
    /** Starts a recording, and stops any other. */
    record() {
        const id = newID();
        call("record", this.#id, id);
        return new Recording(id);
    }
    /** Releases it without waiting for the garbage collector. */
    dispose() {
        dispose(this.#id);
    }
}
/** A character's commands and ticks, from some moment on. */
export class Recording {
    #id;
    /** @internal */
    constructor(id) {
        this.#id = own(this, id);
    }
    /**
     * Returns the recording so far as a scenario file. character is the path of the
     * character's file from where that will be stored; leave it out for the mannequin.
     */
    scenario(character = "") {
        return text(callWith([check.string("the character's path", character)], "scenario", this.#id));
    }
    /** Ends the recording. What it holds can still be read. */
    stop() {
        call("stop", this.#id);
    }
    /** Stops it, and releases it without waiting for the garbage collector. */
    dispose() {
        dispose(this.#id);
    }
}
/** Draws a character between its last two ticks, for frames that come at another rate. */
export class Interpolator {
    #id = newID();
    #definition;
    constructor(character) {
        if (!(character instanceof Character))
            throw new TypeError("poise: an interpolator needs a character");
        call("newInterpolator", idOf(character), own(this, this.#id));
        this.#definition = character.definition;
    }
    /** Keeps the character's pose as the later of the two. Call it after each tick. */
    capture() {
        call("capture", this.#id);
    }
    /** Is capture with nothing before it, for after a warp or a restore. */
    cut() {
        call("cut", this.#id);
    }
    /** Writes the pose at a time on the character's clock, as poseInto does, and returns the root. */
    at(time, matrices, morphs) {
        const all = floats(call("at", this.#id, check.number("the time", time)));
        copyPose(this.#definition, all, matrices, morphs);
        return rootOf(all.subarray(-rootLength));
    }
    /** Releases it without waiting for the garbage collector. */
    dispose() {
        dispose(this.#id);
    }
}
function rootOf(r) {
    return { position: [r[0], r[1], r[2]], yaw: r[3], scale: r[4], matrix: r.slice(5, rootLength) };
}
/** Splits the module's pose, which is the matrices and then the morph weights, between the caller's arrays. */
function copyPose(definition, pose, matrices, morphs) {
    const { joints, morphCount } = definition;
    const split = 16 * joints.length;
    check.output("matrices", matrices, split);
    if (morphs !== undefined)
        check.output("morphs", morphs, morphCount);
    matrices.set(pose.subarray(0, split));
    morphs?.set(pose.subarray(split, split + morphCount));
}
