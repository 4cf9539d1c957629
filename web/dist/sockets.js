import * as check from "./check.js";
import { call, callWith, double, floats } from "./runtime.js";
/** How many numbers the module gives for a body. */
const bodyLength = 3 + 4 + 3 + 3;
/** Reads where a character's sockets are and were. A joint or a role serves as a socket too. */
export class Sockets {
    #id;
    /** @internal */
    constructor(id) {
        this.#id = id;
    }
    /**
     * Keeps the last tick's frame, and the newest of those before it, up to this many in all.
     * Call it after each tick, with 1 after a warp or a shift of the origin.
     */
    keep(frames = 2) {
        call("keep", this.#id(), check.count("the number of frames", frames));
    }
    /**
     * Returns a column-major world matrix for each socket. The time is the present by default,
     * and may be any from the first kept frame to the last: between two, the clips give the arc.
     */
    world(names, time = this.#now()) {
        const all = floats(callWith(checked(names), "sockets", this.#id(), check.number("the time", time)));
        return names.map((_, i) => all.slice(16 * i, 16 * (i + 1)));
    }
    /** Returns a body for each socket, from the last two kept frames. */
    bodies(names) {
        const all = floats(callWith(checked(names), "bodies", this.#id()));
        return names.map((_, i) => {
            const b = all.subarray(bodyLength * i);
            return {
                position: [b[0], b[1], b[2]],
                rotation: [b[3], b[4], b[5], b[6]],
                velocity: [b[7], b[8], b[9]],
                spin: [b[10], b[11], b[12]],
            };
        });
    }
    #now() {
        call("now", this.#id());
        return double();
    }
}
function checked(names) {
    if (!(names instanceof Array))
        throw new TypeError("poise: the sockets must be a list of names");
    return Array.from(names, (name) => check.string("each socket", name));
}
