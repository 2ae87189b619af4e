import type { Message } from "../../core/message.ts";
import { Failure } from "../../core/problem.ts";

/** What is wrong with a feed's content, as against a failure to fetch it. Whoever catches it says which feed. */
export class Unreadable extends Failure {
  constructor(fault: Message) {
    super("unavailable", fault);
  }
}
