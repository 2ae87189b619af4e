/** A reporter that fails the run if a test was skipped. CI installs all that any test needs, so a skip there is a hole. */
export default class NoSkips {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      console.error(`Skipped: ${test.fullName} (${test.result().note ?? "no reason given"})`);
      process.exitCode = 1;
    }
  }
}
