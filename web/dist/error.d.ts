/** What went wrong. Later versions may add codes. */
export type ErrorCode = 
/** The object has been disposed of. */
"handle"
/** A bad number, an unknown name or a bad command. */
 | "argument"
/** A file is missing or has faults. */
 | "load"
/** A snapshot is damaged, or is of another definition. */
 | "snapshot"
/** The character lacks the clips, controller, graph or conversation for this. */
 | "noContent"
/** The running action cannot be interrupted. */
 | "busy"
/** There is no room yet; try again after a tick. */
 | "full"
/** The call does not fit the moment, as when its rule is not available or its line takes no more. */
 | "refused"
/** A fault in poise. An object that was in the call can only be disposed of. */
 | "internal";
/** A call that poise refused. Branch on the code, since messages may change. */
export declare class PoiseError extends Error {
    readonly name = "PoiseError";
    readonly code: ErrorCode;
    constructor(code: ErrorCode, message: string);
}
