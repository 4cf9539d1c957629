/** A call that poise refused. Branch on the code, since messages may change. */
export class PoiseError extends Error {
    name = "PoiseError";
    code;
    constructor(code, message) {
        super(message);
        this.code = code;
    }
}
