// Lets the module call JavaScript. An exception must not unwind Go's stack, so it is kept until the outer call returns.

/** Is given the length of its arguments, which are the module's result, and answers yes or no. */
type Body = (length: number) => boolean;

const bodies = new Map<number, WeakRef<Body>>();
const collected = new FinalizationRegistry<number>((number) => bodies.delete(number));
let lastNumber = 0;

/** How many callbacks are running. */
let depth = 0;
/** What waits for them all to return. */
const postponed: (() => void)[] = [];
/** The first exception since the outer call began. */
let failure: { thrown: unknown } | undefined;

/** A function that the module can call by its number, for as long as something holds this. */
export class Callback {
  readonly number = ++lastNumber;
  readonly body: Body;

  constructor(body: Body) {
    this.body = body;
    bodies.set(this.number, new WeakRef(body));
    collected.register(body, this.number);
  }
}

/** Is what the module imports. A callback that throws answers no. */
export function callback(number: number, length: number): boolean {
  depth++;
  try {
    return bodies.get(number)?.deref()?.(length) ?? false;
  } catch (thrown) {
    failure ??= { thrown };
    return false;
  } finally {
    depth--;
  }
}

/** Does something now, or if a callback is running, when the outer call returns. */
export function outsideCallbacks(work: () => void): void {
  if (depth === 0) work();
  else postponed.push(work);
}

/** Is called as each call returns. If that was the outer one, it throws what a callback threw. */
export function afterCall(): void {
  if (depth > 0) return;
  while (postponed.length > 0) postponed.shift()?.();

  if (failure) {
    const { thrown } = failure;
    failure = undefined;
    throw thrown;
  }
}
