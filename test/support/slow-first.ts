import { BaseSequencer } from "vitest/node";

/** These spend minutes waiting for real servers. Started last, they would leave the other workers idle. */
const SLOW = /darkweb-tor|prove\.test|web-sealed|contract\.test/;

export class SlowFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((a, b) => Number(SLOW.test(b.moduleId)) - Number(SLOW.test(a.moduleId)));
  }
}
